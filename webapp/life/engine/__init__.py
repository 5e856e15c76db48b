"""The machinery behind `Universe`: HashLife on a bit-sliced kernel, compiled by numba."""
