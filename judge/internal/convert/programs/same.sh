# The program answers with 42 or 43 itself.
eval "set -- \"\$@\" $extra_arguments"
$programs "$@"
