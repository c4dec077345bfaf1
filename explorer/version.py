"""The release's number, which a checkout knows without being installed."""

VERSION = "0.2.0"
