"""Frames of Your data, and tables to open in it."""

import io
from urllib.parse import parse_qsl, urlencode

import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer, load_diabetes

from explorer.hosts.server import uploads
from tests.ui.frames import Frame

DIABETES = load_diabetes(return_X_y=True, scaled=False)
CANCER = load_breast_cancer().data[:, :10], load_breast_cancer().target
RELEASED = "pick=usual&loss=logistic&standardize=on&axis=lam&basis=features&compare=best"
RELEASED += "&among=features&k=3"
HOSTILE = ["=1+1", "<img src=x>", "a'b\"c\\", "%{x} $\\alpha$"]


def page(link="", *actions, **request):
    """On the small Prostate table, unless the link names its data."""
    link = link if "data" in dict(parse_qsl(link)) else f"data=prostate&{link}"
    return Frame(link, *actions, page="data", **request)


def _held(name, content):
    return uploads.hold(name, content.encode() if isinstance(content, str) else content)


def uploaded(content, link="", *actions, name="table.csv"):
    """A link as they were released: with the file's name, and no digest."""
    link = f"data=upload&{urlencode({'file': name})}&{RELEASED}&{link}"
    return page(link, *actions, upload=_held(name, content).key)


def after(frame, *actions):
    return page(frame.link, *actions, upload=frame.upload)


def press(name, text):
    return {"name": name, "text": text}


def opened(frame, name, content, control="file"):
    """The frame after the user opens one more file."""
    upload = _held(name, content)
    action = press(control, f"{name}\n{upload.digest}")
    return page(frame.link, action, upload=f"{frame.upload} {upload.key}")


def pressed(frame, label, index=0):
    """The frame after a press on a button with this label."""
    button = [b for b in frame.find("type", "button") if b["kids"][:1] == [label]][index]
    return after(frame, press(button["attrs"]["data-name"], button["attrs"]["data-text"]))


def settings(frame):
    return dict(parse_qsl(frame.link))


def file_text(frame, which):
    return page(frame.link, upload=frame.upload, download=which).raw["file"]["text"]


def downloaded(frame, which="coefficients"):
    return pd.read_csv(io.StringIO(file_text(frame, which)))


def as_csv(X, y, **more):
    return pd.DataFrame(X).add_prefix("x").assign(**more, y=y).to_csv(index=False)


def small_problem():
    """X and y, in which only the first of two features matters."""
    random = np.random.default_rng(0)
    X = random.normal(20, 3, (30, 2)).round(1)
    return X, (100 - 2 * X[:, 0] + random.normal(size=30)).round(1)


def awkward_table():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(40, 4)), columns=HOSTILE)
    frame["site"] = random.choice(["north", "east", "west"], 40)
    frame["y"] = frame[HOSTILE] @ [3, 2, 1, 0] + (frame["site"] == "west") + random.normal(size=40)
    frame["sick"] = np.where(frame["y"] + 2 * random.normal(size=40) > 0, "yes", "no")
    frame.iloc[5, 1] = np.nan
    frame.iloc[[7, 8, 20], 4] = None
    return frame.to_csv(index=False)
