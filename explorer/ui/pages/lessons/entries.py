"""Every figure of the explorer, under the question that it answers."""

from dataclasses import dataclass

from explorer.text import tr


@dataclass(frozen=True)
class Entry:
    """`figure` is the one that its thumbnail shows, and `names` are what textbooks call it."""

    link: str
    figure: str
    title: str
    line: str
    names: str
    # The numbers of like figures in well-known books.
    books: str = ""


ENTRIES = {
    tr("Why does OLS need help?"): (
        Entry(
            "/squares",
            "data",
            tr("Least squares"),
            tr("A line, its residuals, and the bowl of RSS."),
            tr("OLS, linear regression, loss surface, error surface, cost function"),
        ),
        Entry(
            "/squares?tab=cloud",
            "valley",
            tr("Correlated features"),
            tr("Correlation stretches the contours into a valley."),
            tr("multicollinearity, ill-conditioning, condition number"),
        ),
        Entry(
            "/overfit",
            "curve",
            tr("Overfitting"),
            tr("A polynomial that follows the noise, and a penalty that calms it."),
            tr("polynomial curve fitting, underfitting, model complexity, capacity"),
            tr("Bishop PRML 1.4"),
        ),
        Entry(
            "/overfit?degree=6",
            "errors",
            tr("Training and test error"),
            tr("One keeps falling, and the other turns back up."),
            tr("generalization, validation curve, U-shaped curve, model complexity"),
            tr("ESL 2.11, Bishop PRML 1.5"),
        ),
        Entry(
            "/why?tab=clouds",
            "cloud-0",
            tr("Scattered estimates"),
            tr("How much a fit changes from sample to sample."),
            tr("sampling distribution, variance of an estimator, dartboard"),
        ),
        Entry(
            "/why?tab=tradeoff",
            "ridge",
            tr("Bias and variance"),
            tr("A penalty trades one for the other."),
            tr("bias-variance trade-off, decomposition, mean squared error, MSE"),
            tr("ISLR 6.5"),
        ),
        Entry(
            "/why?tab=ranking",
            "ranking",
            tr("Who predicts best"),
            tr("The methods, tuned and ranked on simulated data."),
            tr("simulation study, box plots, comparison, Tibshirani 1996"),
        ),
        Entry(
            "/why?tab=kept",
            "kept",
            tr("What is kept"),
            tr("How often each method finds the real effects."),
            tr("variable selection, feature selection, support recovery, false positives"),
        ),
        Entry(
            "/why?tab=instability",
            "coef-0",
            tr("Instability"),
            tr("One point moves a little, and subset selection jumps."),
            tr("Breiman, discontinuity, best subset selection"),
        ),
        Entry(
            "/why?tab=wide",
            "wide",
            tr("Double descent"),
            tr("The error falls, peaks at as many features as observations, and falls again."),
            tr(
                "more features than rows, p > n, interpolation threshold, "
                "overparameterization, high-dimensional"
            ),
        ),
    ),
    tr("Why do corners give zeros?"): (
        Entry(
            "/?layout=pair",
            "lasso",
            tr("Ridge and lasso"),
            tr("The disc and the diamond, against the same ellipses."),
            tr(
                "L1 vs L2 regularization, the lasso, lasso regression, constraint regions, "
                "geometry, "
                "contours, circle, sparsity"
            ),
            tr("ESL 3.11, ISLR 6.7, Bishop PRML 3.4"),
        ),
        Entry(
            "/?method=ridge&show=path",
            "plane",
            tr("Ridge’s ball"),
            tr("Drag OLS, and follow the answer along its path."),
            tr("ridge regression, L2 regularization, Tikhonov, weight decay geometry, Explore"),
            tr("Goodfellow 7.1"),
        ),
        Entry(
            "/?method=elastic_net",
            "plane",
            tr("The elastic net’s ball"),
            tr("It has the lasso’s corners and ridge’s curves."),
            tr("L1 plus L2, Zou and Hastie, constraint region"),
            tr("ESL 3.13"),
        ),
        Entry(
            "/balls?layout=overlaid",
            "nested",
            tr("Five balls"),
            tr("From p = 0.5 to ∞, against the same ellipses."),
            tr("Lp norms, contours of Lq penalties, unit balls, bridge regression, L0, max norm"),
            tr("ESL 3.12, Bishop PRML 3.3"),
        ),
        Entry(
            "/balls?tab=sparsity",
            "sparsity",
            tr("Where zeros occur"),
            tr("Every place for OLS that ends in a zero."),
            tr("zero regions, normal cone, why the lasso is sparse"),
        ),
        Entry(
            "/balls?tab=three",
            "space",
            tr("Three coefficients"),
            tr("An ellipsoid meets an octahedron."),
            tr("3D, 3-D, three dimensions, L1 ball, cross-polytope"),
        ),
        Entry(
            "/balls?tab=three&ball=group",
            "space",
            tr("The group lasso"),
            tr("A ball that keeps or drops features together."),
            tr("structured sparsity, L2,1 norm, 3D"),
        ),
        Entry(
            "/balls?tab=design",
            "design",
            tr("Design your own ball"),
            tr("Drag the corners, and choose which answers are likely."),
            tr(
                "atomic norm, fused lasso, weighted lasso, sorted L1, SLOPE, OSCAR, non-negative "
                "lasso, polytope"
            ),
        ),
        Entry(
            "/proof",
            "lines",
            tr("Subgradients"),
            tr("The lines that fit under a kink."),
            tr("subdifferential, absolute value, KKT, optimality conditions"),
        ),
        Entry(
            "/proof?step=5",
            "objective",
            tr("Why the lasso thresholds"),
            tr("The proof, in five pictures."),
            tr("derivation of soft thresholding, proximal operator"),
        ),
    ),
    tr("How does each method shrink?"): (
        Entry(
            "/shrinkage?layout=overlaid",
            "maps",
            tr("Shrinkage functions"),
            tr("The lasso soft-thresholds, and subset selection hard-thresholds."),
            tr("soft thresholding, hard thresholding, shrinkage functions, orthonormal design"),
            tr("ISLR 6.10"),
        ),
        Entry(
            "/shrinkage?layout=overlaid&plot=penalties&methods=lasso,ridge,scad,mcp&lam=1.5",
            "penalties",
            tr("The penalties"),
            tr("The price of a coefficient, by its size."),
            tr("penalty functions, non-convex, SCAD, MCP, L1, L2"),
        ),
        Entry(
            "/shrinkage?layout=overlaid&methods=lasso,adaptive,scad,mcp&lam=1.5",
            "maps",
            tr("Beyond the lasso"),
            tr("Shrinkage functions that leave large values alone."),
            tr("SCAD, MCP, adaptive lasso, firm thresholding, oracle property"),
        ),
        Entry(
            "/data?data=prostate&tab=validation",
            "path",
            tr("The lasso’s path"),
            tr("Every coefficient at every λ, on the prostate data."),
            tr("regularization path, coefficient profiles, solution path, LARS"),
            tr("ESL 3.10, ISLR 6.6"),
        ),
        Entry(
            "/data?data=prostate&tab=validation&method=ridge",
            "path",
            tr("Ridge’s path"),
            tr("The same data, and no coefficient reaches zero."),
            tr("ridge trace, regularization path, coefficient profiles"),
            tr("ESL 3.8, ISLR 6.4"),
        ),
        Entry(
            "/why?tab=twins",
            "elastic_net",
            tr("The elastic net on twin features"),
            tr("The lasso picks one, and the elastic net shares."),
            tr("grouping effect, correlated predictors"),
        ),
        Entry(
            "/shrinkage?tab=directions",
            "plane",
            tr("Ridge by direction"),
            tr("It shrinks most where the data say least."),
            tr("principal components, SVD, eigenvalues, effective degrees of freedom"),
        ),
        Entry(
            "/shrinkage?tab=flaw",
            "garrote",
            tr("The garrote’s flaw"),
            tr("It cannot repair a wrong sign."),
            tr("non-negative garrote, garotte, Breiman"),
        ),
        Entry(
            "/shrinkage?tab=frontier",
            "frontier",
            tr("Budget or penalty"),
            tr("Two ways to ask for the same answer."),
            tr("Lagrange multiplier, duality, L-curve, Pareto frontier, constrained form"),
        ),
        Entry(
            "/shrinkage?tab=prior",
            "prior",
            tr("Budget or prior"),
            tr("The lasso’s prior is Laplace, and ridge’s is Gaussian."),
            tr("Bayesian, Laplace prior, Gaussian prior, double exponential, MAP, posterior mode"),
            tr("ISLR 6.11"),
        ),
    ),
    tr("How much should we shrink?"): (
        Entry(
            "/choose?tab=folds",
            "curves",
            tr("Cross-validation"),
            tr("Hold out each fold in turn."),
            tr("k-fold, CV, hyperparameter tuning, train test split"),
        ),
        Entry(
            "/data?data=diabetes&tab=validation&rule=1se",
            "validation",
            tr("The cross-validation curve"),
            tr("The least error, and the simplest fit that is nearly as good."),
            tr("one standard error rule, lambda.min, lambda.1se, cv.glmnet"),
        ),
        Entry(
            "/choose?tab=subsets",
            "subsets",
            tr("All subsets"),
            tr("The RSS of every choice of features."),
            tr("best subset selection, forward stepwise, Mallows Cp, AIC, BIC"),
            tr("ESL 3.5"),
        ),
        Entry(
            "/data?data=prostate&tab=stability",
            "frequency",
            tr("How sure a selection is"),
            tr("How often each feature survives resampling."),
            tr("bootstrap, stability selection"),
        ),
        Entry(
            "/data?data=cancer&tab=accuracy",
            "roc",
            tr("How good a classifier is"),
            tr("Its record on rows that it has not seen."),
            tr("ROC curve, AUC, calibration, accuracy"),
        ),
        Entry(
            "/data?data=prostate&tab=columns",
            "column-error",
            tr("Column subsets"),
            tr("The few columns that rebuild a table."),
            tr("column subset selection, PCA, low-rank approximation"),
        ),
    ),
    tr("How does a computer find the answer?"): (
        Entry(
            "/descent?algorithm=gradient&method=ridge&lam=0.5&step=20",
            "steps",
            tr("Gradient descent"),
            tr("Downhill steps, and why weight decay is ridge."),
            tr("weight decay, learning rate, step size, L2, optimization"),
        ),
        Entry(
            "/descent",
            "steps",
            tr("Proximal steps"),
            tr("Downhill, and then through the prox."),
            tr("proximal gradient, ISTA, iterative soft thresholding"),
        ),
        Entry(
            "/descent?algorithm=coordinate&lam=0.5&rho=-0.8",
            "steps",
            tr("Coordinate descent"),
            tr("One coefficient at a time."),
            tr("shooting algorithm, glmnet"),
        ),
        Entry(
            "/descent?tab=early",
            "steps",
            tr("Early stopping"),
            tr("Fewer steps act like a larger penalty."),
            tr("implicit regularization, gradient flow, weight decay"),
            tr("Goodfellow 7.4"),
        ),
        Entry(
            "/descent?tab=early&method=lasso&step=30",
            "steps",
            tr("Forward stagewise"),
            tr("Tiny steps that trace the lasso’s path."),
            tr("boosting, incremental, LARS"),
        ),
    ),
    tr("What else can a penalty do?"): (
        Entry(
            "/classify?method=ridge&lam=1",
            "classes",
            tr("Two classes"),
            tr("A decision boundary, beside the ball."),
            tr("logistic regression, classification, cross-entropy, log loss, linearly separable"),
        ),
        Entry(
            "/recovery",
            "plane",
            tr("A line of perfect fits"),
            tr("The ball picks the smallest."),
            tr("basis pursuit, underdetermined system, minimum norm solution, L1 minimization"),
        ),
        Entry(
            "/recovery?tab=signal",
            "signal",
            tr("A sparse signal"),
            tr("100 unknowns from a few measurements."),
            tr("compressed sensing, compressive sensing, sparse recovery"),
        ),
        Entry(
            "/recovery?tab=signal&k=20&m=60",
            "chances",
            tr("Where recovery succeeds"),
            tr("A sharp border between success and failure."),
            tr("Donoho-Tanner phase transition, phase diagram"),
        ),
        Entry(
            "/recovery?tab=image",
            "image",
            tr("A noisy picture"),
            tr("Each shrinkage function, as a way to clean it."),
            tr("wavelet shrinkage, image denoising, thresholding, computer vision"),
        ),
        Entry(
            "/recovery?tab=steps",
            "levels",
            tr("A signal of steps"),
            tr("The lasso on differences keeps the edges sharp."),
            tr("total variation, TV denoising, fused lasso, change points, piecewise constant"),
        ),
        Entry(
            "/recovery?tab=rank",
            "image",
            tr("Missing pixels"),
            tr("The lasso on singular values fills a picture in."),
            tr(
                "matrix completion, nuclear norm, trace norm, low rank, soft-impute, singular "
                "value thresholding, inpainting"
            ),
        ),
    ),
    tr("What else can X be?"): (
        Entry(
            "/dictionary",
            "sum",
            tr("A patch from atoms"),
            tr("The lasso rebuilds a picture from a few patterns."),
            tr("dictionary, codebook, sparse coding, k-means centres, DCT, JPEG, computer vision"),
        ),
        Entry(
            "/dictionary?tab=rotate",
            "cloud",
            tr("Rotating the features"),
            tr("How XᵀX becomes I, and the ellipses become circles."),
            tr("whitening, sphering, PCA, principal axes, orthonormal design, decorrelation"),
        ),
        Entry(
            "/dictionary?tab=columns",
            "table",
            tr("Choosing columns"),
            tr("Pick a few columns, and see what they cannot rebuild."),
            tr("column subset selection, CSSP, pivoted QR, interpolative decomposition"),
        ),
    ),
    tr("What keeps a network from overfitting?"): (
        Entry(
            "/network?tab=train",
            "boundary",
            tr("A network that overfits"),
            tr("Its boundary walls off every stray point."),
            tr(
                "neural network, multilayer perceptron, MLP, deep learning, two moons, "
                "validation loss, learning curve"
            ),
        ),
        Entry(
            "/network?tab=train&cure=decay",
            "boundary",
            tr("Cures for a network"),
            tr("Weight decay, L1, dropout and early stopping."),
            tr("neural network regularization, pruning, sparse weights"),
        ),
        Entry(
            "/network?tab=dropout",
            "plane",
            tr("Dropout is ridge"),
            tr("Random drops shrink as a penalty does."),
            tr("dropout, noise injection, stochastic gradient descent, SGD"),
        ),
    ),
}
