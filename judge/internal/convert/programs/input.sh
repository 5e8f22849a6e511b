# The validator exits with 0 for a valid input, where a package wants 42.
# Any arguments are for description.py.
validator && exit 42
exit 43
