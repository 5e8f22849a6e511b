# Called as: run input answer feedback_dir [argument...]
# The validator's verdict stands, and its score is dropped.
eval "set -- \"\$@\" $extra_arguments"
$programs "$@"
status=$?
rm -f "$3/score.txt" "$3/score_multiplier.txt"
exit $status
