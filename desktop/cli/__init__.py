"""The command line. Nothing here imports Qt until the window is asked for."""
