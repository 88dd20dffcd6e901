"""What `scripts/build.py` and `build.spec` are made of."""
