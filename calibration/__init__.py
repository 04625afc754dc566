"""Teaching the reader: rendered scenes, training and evaluation. Not in the wheel."""

import assistant  # noqa: F401 (it turns off onnxruntime's telemetry, so it must be imported first)
