"""Frames of Your data, and tables to open in it."""

import io
from urllib.parse import urlencode

import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer, load_diabetes

from explorer.hosts.server import uploads
from tests.ui.frames import Frame

DIABETES = load_diabetes(return_X_y=True, scaled=False)
CANCER = load_breast_cancer().data[:, :10], load_breast_cancer().target
HOSTILE = ["=1+1", "<img src=x>", "a'b\"c\\", "%{x} $\\alpha$"]


def page(link="", *actions, **request):
    return Frame(link, *actions, page="data", **request)


def _token(name, content):
    return uploads.hold(name, content.encode() if isinstance(content, str) else content)


def uploaded(content, link="", *actions, name="table.csv"):
    link = f"data=upload&{urlencode({'file': name})}&{link}"
    return page(link, *actions, upload=_token(name, content))


def after(frame, *actions):
    return page(frame.link, *actions, upload=frame.upload)


def press(name, text):
    return {"name": name, "text": text}


def opened(frame, name, content, control="file"):
    """The frame after the user opens one more file. It replaces any of the same name."""
    others = [token for token in frame.upload.split() if uploads.held(token).name != name]
    tokens = " ".join([*others, _token(name, content)])
    return page(frame.link, press(control, name), upload=tokens)


def file_text(frame, which):
    return page(frame.link, upload=frame.upload, download=which).raw["file"]["text"]


def downloaded(frame, which="coefficients"):
    return pd.read_csv(io.StringIO(file_text(frame, which)))


def as_csv(X, y, **more):
    return pd.DataFrame(X).add_prefix("x").assign(**more, y=y).to_csv(index=False)


def awkward_table():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(40, 4)), columns=HOSTILE)
    frame["site"] = random.choice(["north", "east", "west"], 40)
    frame["y"] = frame[HOSTILE] @ [3, 2, 1, 0] + (frame["site"] == "west") + random.normal(size=40)
    frame["sick"] = np.where(frame["y"] + 2 * random.normal(size=40) > 0, "yes", "no")
    frame.iloc[5, 1] = np.nan
    frame.iloc[[7, 8, 20], 4] = None
    return frame.to_csv(index=False)
