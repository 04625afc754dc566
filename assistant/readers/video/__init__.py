"""Video in: files, USB cameras and network streams. Each live camera has a process of its own."""
