"""Homework: an assignment is a link, a student hands in one file, and marking judges it again."""
