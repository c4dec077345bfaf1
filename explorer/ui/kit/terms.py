"""The glossary: each term, its one-line definition, and its object in the figures."""

from dataclasses import dataclass

from explorer.text import tr


@dataclass(frozen=True)
class Term:
    """`traces` names what lights up, in whichever figures are on the page.

    Each is a trace's name, or "figure/trace" where that name means something else in another
    figure, or a method's name for all that `marks.of` gives to it. "map" covers "map-0" and so on.
    """

    name: str
    definition: str
    traces: tuple[str, ...] = ()


TERMS = {
    "feature": Term(
        tr("Feature"),
        tr("A feature is a measured quantity x that is used to predict the target y."),
        ("points", "others", "moved", "kept/full"),
    ),
    "coefficient": Term(
        tr("Coefficient"),
        tr("A coefficient β is the number that multiplies a feature in the prediction."),
        ("plane/answer", "bars/bars", "chosen", "data/line", "map/value", "path"),
    ),
    "residual": Term(
        tr("Residual"),
        tr("A residual is one point’s error: its actual y minus the predicted y."),
        ("residuals",),
    ),
    "rss": Term(
        tr("RSS, or loss"),
        tr("The residual sum of squares (RSS), or loss, squares every residual and adds them up."),
        ("residuals", "ellipse", "bowl", "frontier", "best rss"),
    ),
    "ols": Term(
        tr("OLS"),
        tr(
            "Ordinary least squares (OLS) picks the coefficients with the smallest RSS, "
            "with no penalty."
        ),
        ("ols", "ols line", "ols parts", "identity", "z", "probe"),
    ),
    "contour": Term(
        tr("Contour"),
        tr(
            "A contour joins all the coefficients that have the same RSS. Here each one "
            "is an ellipse."
        ),
        ("ellipse", "inner ellipses", "outer ellipses", "ellipsoid"),
    ),
    "correlation": Term(
        tr("Correlation"),
        tr("The correlation ρ, from −1 to 1, says how closely two features move together."),
        ("points", "ellipse", "estimates"),
    ),
    "degree": Term(
        tr("Degree"),
        tr("A polynomial’s degree is its highest power of x. Each power has its own coefficient."),
        ("fit", "bars/bars"),
    ),
    "training": Term(
        tr("Training error"),
        tr("The training error is the typical miss on the points that the model was fitted to."),
        ("training error", "points", "residuals"),
    ),
    "test": Term(
        tr("Test error"),
        tr("The test error is the typical miss on new points that the model has not seen."),
        ("test error", "held out"),
    ),
    "overfitting": Term(
        tr("Overfitting"),
        tr(
            "A model overfits when it follows the noise in its sample, and so predicts "
            "new data badly."
        ),
        ("fit", "test error"),
    ),
    "noise": Term(
        tr("Noise"),
        tr("Noise is the random part of y that no feature can predict. σ is its typical size."),
        ("points",),
    ),
    "bias": Term(
        tr("Bias"),
        tr("Bias is how far a method’s average answer, over many data sets, lies from the truth."),
        ("bias2", "cloud/mean", "cloud/truth", "map/curve", "map/identity"),
    ),
    "variance": Term(
        tr("Variance"),
        tr("Variance is how much a method’s answer changes from one data set to the next."),
        ("variance", "estimates", "earlier"),
    ),
    "prediction": Term(
        tr("Prediction error"),
        tr(
            "Prediction error is the mean squared miss on new data, less the noise that "
            "no method can remove."
        ),
        ("total", "median", "half", "range", "estimates"),
    ),
    "regularization": Term(
        tr("Regularization"),
        tr(
            "Regularization holds coefficients back, giving up some fit to the sample to "
            "predict better."
        ),
        ("ball", "fit"),
    ),
    "penalty": Term(
        tr("Penalty"),
        tr(
            "A penalty P charges for large coefficients. The fit minimizes RSS + λ·P, so "
            "λ sets the price."
        ),
        ("penalty", "ball", "price line", "λ·P(β)"),
    ),
    "budget": Term(
        tr("Budget"),
        tr("A budget t is a hard limit on the total size of the coefficients."),
        ("ball", "budget"),
    ),
    "ball": Term(
        tr("Ball"),
        tr("The ball is the set of all coefficients that a budget allows. It need not be round."),
        ("ball",),
    ),
    "norm": Term(
        tr("Lp norm"),
        tr(
            "The Lp norm measures size: raise each |β| to the power p, add, and take the p-th root."
        ),
        ("ball",),
    ),
    "map": Term(
        tr("Shrinkage function"),
        tr(
            "A shrinkage function shows what a method makes of each OLS value z of one coefficient."
        ),
        ("mapping/curve", "map/curve", "maps/curve", "traced/curve", "traced", "mapped"),
    ),
    "threshold": Term(
        tr("Threshold"),
        tr(
            "The threshold is the largest |z| that a method sets to exactly zero. Soft "
            "thresholding also shrinks larger values, and hard thresholding keeps them whole."
        ),
        ("zero zone",),
    ),
    "sparse": Term(
        tr("Sparse"),
        tr(
            "A fit is sparse when some coefficients are exactly zero, so that their "
            "features drop out."
        ),
        ("zero zone", "β₁ = 0", "β₂ = 0", "zeros", "kept/Lasso", "kept/Garrote", "kept/Subset"),
    ),
    "ridge": Term(
        tr("Ridge"),
        tr("Ridge penalizes the sum of the squared coefficients. Its ball is round."),
        ("ridge",),
    ),
    "lasso": Term(
        tr("Lasso"),
        tr(
            "The lasso penalizes the sum of the coefficients’ absolute values. Its ball "
            "is a diamond."
        ),
        ("lasso",),
    ),
    "garrote": Term(
        tr("Garrote"),
        tr(
            "The non-negative garrote multiplies each OLS coefficient by a factor c ≥ 0, "
            "and penalizes their sum."
        ),
        ("garrote",),
    ),
    "subset": Term(
        tr("Subset selection"),
        tr("Subset selection keeps a few features, fits them by OLS, and sets the others to zero."),
        ("subset", "subsets"),
    ),
    "elastic_net": Term(
        tr("Elastic net"),
        tr(
            "The elastic net mixes the lasso’s penalty with ridge’s. Its mix r is the "
            "lasso’s share."
        ),
        ("elastic_net",),
    ),
    "adaptive": Term(
        tr("Adaptive lasso"),
        tr("The adaptive lasso is a lasso that charges less for features with large OLS values."),
        ("adaptive",),
    ),
    "levelling": Term(
        tr("SCAD and MCP"),
        tr(
            "SCAD and MCP are penalties that start like the lasso’s and level off for large values."
        ),
        ("scad", "mcp"),
    ),
    "group": Term(
        tr("Group lasso"),
        tr(
            "The group lasso penalizes the length of each group of coefficients, and so drops "
            "whole groups."
        ),
        ("group",),
    ),
    "convex": Term(
        tr("Convex"),
        tr("A shape is convex when the line between any two of its points stays inside it."),
        ("ball", "penalty", "frontier", "objective"),
    ),
    "subgradient": Term(
        tr("Subgradient"),
        tr("A subgradient is the slope of a line that touches a curve and nowhere rises above it."),
        ("lines/line", "fitting"),
    ),
    "subdifferential": Term(
        tr("Subdifferential"),
        tr("The subdifferential ∂f is the set of all subgradients of f at one point."),
        ("segment", "branches", "fitting"),
    ),
    "orthonormal": Term(
        tr("Orthonormal"),
        tr("Orthonormal features are uncorrelated, and each one’s squares add up to 1."),
        ("identity", "objective"),
    ),
    "prior": Term(
        tr("Prior"),
        tr("A prior says how plausible each value of a coefficient is before any data are seen."),
        ("prior",),
    ),
    "likelihood": Term(
        tr("Likelihood"),
        tr(
            "The likelihood says how well each value of a coefficient explains the data. With "
            "Gaussian noise, it peaks at OLS."
        ),
        ("likelihood",),
    ),
    "posterior": Term(
        tr("Posterior"),
        tr(
            "The posterior is the prior times the likelihood. With the prior that matches a "
            "penalty, it peaks at the penalized answer, the MAP estimate."
        ),
        ("product",),
    ),
    "path": Term(
        tr("Path"),
        tr("A path follows the coefficients as the penalty goes from strong to weak."),
        ("path", "net path"),
    ),
    "direction": Term(
        tr("Principal direction"),
        tr(
            "A principal direction is an axis of the ellipses. Its eigenvalue d says how fast RSS "
            "rises along it."
        ),
        ("directions", "factors/full"),
    ),
    "freedom": Term(
        tr("Degrees of freedom"),
        tr("The degrees of freedom count how many coefficients a shrunken fit is really worth."),
        ("factors/bars", "freedom/curve"),
    ),
    "validation": Term(
        tr("Cross-validation"),
        tr(
            "Cross-validation fits on part of the observations and scores on the rest, with each "
            "part held out in turn."
        ),
        ("curves/mean", "validation/mean", "fold error", "held out"),
    ),
    "fold": Term(
        tr("Fold"),
        tr("A fold is one of the parts that cross-validation splits the observations into."),
        ("held out", "fold error"),
    ),
    "standard_error": Term(
        tr("Standard error"),
        tr("A standard error says how far an average might be off by chance."),
        ("validation/bars", "limit", "one se"),
    ),
    "stepwise": Term(
        tr("Forward stepwise"),
        tr(
            "Forward stepwise selection adds one feature at a time, always the one that "
            "lowers RSS most."
        ),
        ("stepwise",),
    ),
    "criterion": Term(
        tr("Cp and BIC"),
        tr(
            "Cp and BIC score a model by how badly it fits, plus a charge for each feature. The "
            "lowest score wins."
        ),
        ("criterion",),
    ),
    "row": Term(
        tr("Observation"),
        tr("An observation is one row of a table: its features and its target."),
        ("points", "training", "held out"),
    ),
    "objective": Term(
        tr("Objective"),
        tr("The objective is what a method minimizes: the loss plus λ times the penalty."),
        ("objective",),
    ),
    "standardized": Term(
        tr("Standardized"),
        tr("A standardized feature is shifted and rescaled to a mean of 0 and a spread of 1."),
    ),
    "prostate": Term(
        tr("Prostate data"),
        tr(
            "The target lpsa is a blood marker. The features are the tumour’s volume (lcavol), the "
            "prostate’s weight (lweight), age, benign growth (lbph), spread to the seminal "
            "vesicles (svi) and through the capsule (lcp), and two grades (gleason, pgg45)."
        ),
    ),
    "rmse": Term(
        tr("RMSE"),
        tr("The root mean squared error (RMSE) is the typical miss, in the target’s own units."),
        ("rows",),
    ),
    "r_squared": Term(
        "R²",
        tr(
            "R² is the share of the target’s variance that a fit explains. At 1, it misses nothing."
        ),
        ("predicted/rows", "predicted/perfect"),
    ),
    "auc": Term(
        tr("ROC curve and AUC"),
        tr(
            "The ROC curve shows the hits and false alarms of every cut-off. The area under it "
            "(AUC) is 0.5 for guessing, and 1 at best."
        ),
        ("roc", "area"),
    ),
    "calibration": Term(
        tr("Calibration"),
        tr("A fit is calibrated if what it gives a 70% chance happens about 70% of the time."),
        ("calibration", "calibration/groups"),
    ),
    "pca": Term(
        tr("PCA"),
        tr(
            "Principal component analysis (PCA) finds the few blends of columns that rebuild a "
            "table best."
        ),
        ("column/bound",),
    ),
    "gradient": Term(
        tr("Gradient descent"),
        tr("Gradient descent finds a minimum by taking step after step in the steepest way down."),
        ("iterates", "route"),
    ),
    "rate": Term(
        tr("Learning rate"),
        tr("The learning rate η, or step size, multiplies the slope to give the length of a step."),
        ("iterates", "route"),
    ),
    "l1": Term(
        tr("L1, or the L1 penalty"),
        tr(
            "The L1 norm adds up the coefficients’ absolute values. As a penalty, it gives the "
            "lasso."
        ),
        ("lasso",),
    ),
    "l2": Term(
        tr("L2, or the L2 penalty"),
        tr(
            "The L2 norm is ordinary length. Its square, as a penalty, gives ridge, which is also"
            " called Tikhonov regularization."
        ),
        ("ridge",),
    ),
    "decay": Term(
        tr("Weight decay"),
        tr(
            "Weight decay shrinks every coefficient by one factor at each step. Under plain "
            "gradient descent, it is ridge."
        ),
        ("iterates", "route", "weights/weights"),
    ),
    "proximal": Term(
        tr("Proximal step"),
        tr(
            "A proximal step goes downhill on the loss, and then applies the penalty’s prox, "
            "which is its shrinkage function. For the lasso, this is called ISTA."
        ),
        ("iterates", "downhill", "mapped"),
    ),
    "coordinate": Term(
        tr("Coordinate descent"),
        tr(
            "Coordinate descent gives each coefficient in turn its best value, while the others "
            "stay."
        ),
        ("iterates", "route"),
    ),
    "early": Term(
        tr("Early stopping"),
        tr(
            "Early stopping ends the training before it reaches the minimum, which regularizes "
            "the fit."
        ),
        ("latest", "best stop"),
    ),
    "network": Term(
        tr("Neural network"),
        tr(
            "A neural network adds up many simple curves, its hidden units. Its "
            "coefficients are called weights."
        ),
        ("boundary/boundary", "weights/weights"),
    ),
    "validation_loss": Term(
        tr("Validation loss"),
        tr(
            "The validation loss is the loss on points that are held out from training, "
            "to choose when to stop."
        ),
    ),
    "dropout": Term(
        tr("Dropout"),
        tr(
            "Dropout leaves out units or features at random at each step of training, and "
            "scales up the rest."
        ),
    ),
    "logistic": Term(
        tr("Logistic regression"),
        tr(
            "Logistic regression turns a weighted sum of the features into the probability of a "
            "class."
        ),
        ("probability", "boundary"),
    ),
    "boundary": Term(
        tr("Decision boundary"),
        tr("The decision boundary joins the points at which both classes are equally likely."),
        ("boundary",),
    ),
    "deviance": Term(
        tr("Deviance, or log loss"),
        tr(
            "The deviance adds up −2·log of the probability given to each true class. Half of it "
            "is the log loss, or cross-entropy."
        ),
        ("deviance", "deviance contours"),
    ),
    "separable": Term(
        tr("Separable"),
        tr("Two classes are linearly separable if a straight line can have each on its own side."),
        ("classes/points",),
    ),
    "pursuit": Term(
        tr("Basis pursuit"),
        tr(
            "Basis pursuit takes the perfect fit of least L1 norm. It is the lasso as λ falls to 0."
        ),
        ("plane/answer",),
    ),
    "double": Term(
        tr("Double descent"),
        tr(
            "In double descent, the error falls as a model grows, peaks where it can just fit its "
            "data exactly, and then falls again."
        ),
        ("wide/curve",),
    ),
    "sensing": Term(
        tr("Compressed sensing"),
        tr(
            "Compressed sensing recovers a sparse signal from fewer measurements than it has "
            "values."
        ),
        ("signal/truth", "spikes"),
    ),
    "wavelet": Term(
        tr("Wavelet"),
        tr(
            "A wavelet is a small ripple at one place and size. A picture is a sum of many, and "
            "mostly of a few."
        ),
        ("histogram",),
    ),
    "total_variation": Term(
        tr("Total variation"),
        tr(
            "Total variation adds up the sizes of the differences between neighbours. As a "
            "penalty, it gives flat levels with sharp steps."
        ),
        ("stairs", "jumps"),
    ),
    "nuclear": Term(
        tr("Nuclear norm"),
        tr(
            "The nuclear norm adds up a table’s singular values. As a penalty, it gives a low "
            "rank, and so can complete a table with gaps."
        ),
        ("singular/answer", "kept values"),
    ),
    "atom": Term(
        tr("Atom"),
        tr("An atom is one pattern of a dictionary, and so one column of X."),
        ("sum/terms", "atoms/used"),
    ),
    "dictionary": Term(
        tr("Dictionary, or codebook"),
        tr(
            "A dictionary is a set of patterns from which a signal is rebuilt. It is often called "
            "a codebook when each signal takes just one."
        ),
        ("atoms/used", "atoms/shade"),
    ),
    "coding": Term(
        tr("Sparse coding"),
        tr("Sparse coding rebuilds a signal from a few atoms of a dictionary, as the lasso does."),
        ("sum/terms", "atoms/answer"),
    ),
    "centre": Term(
        tr("Cluster centre"),
        tr("A cluster centre is the mean of a group of like examples, as k-means finds them."),
        ("sum/terms", "atoms/used"),
    ),
    "whitening": Term(
        tr("Whitening"),
        tr("Whitening rotates and rescales the features until they are orthonormal: XᵀX = I."),
        ("cloud/spread",),
    ),
    "columns": Term(
        tr("Column subset selection"),
        tr("Column subset selection keeps the few columns of a table that rebuild the rest best."),
        ("table/kept",),
    ),
}
