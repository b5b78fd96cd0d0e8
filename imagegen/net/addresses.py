"""The Python indexes that rendering, checking and the table all name."""

PYPI = "https://pypi.org/simple"
PYTORCH_HOST = "download.pytorch.org"
PYTORCH_INDEXES = f"https://{PYTORCH_HOST}/whl"
