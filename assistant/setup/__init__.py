"""Looking at a camera's picture for the setup page. Only `worker` is light enough for the serving process."""
