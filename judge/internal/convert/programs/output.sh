# Called as: run input answer feedback_dir [full_marks POINTS]
# Exits with 42 to accept, 43 to reject, and 1 if the problem is at fault.
input=$1 answer=$2 feedback=$3
output=$feedback/output.txt said=$feedback/judgemessage.txt
if [ "$4" = full_marks ]; then full_marks=$5; fi
eval "set -- $extra_arguments"

has() { case " $programs " in *" $1 "*) ;; *) return 1 ;; esac; }

ascending() { printf '%s\n' "$@" | LC_ALL=C sort -g -c 2>/dev/null; }

# reaches POINTS LEAST rejects unless POINTS is at least LEAST. Points outside 0 to $most, if that is set, are a fault.
reaches() {
	case $1 in '' | *[!0-9.eE+-]*) exit 1 ;; esac
	[ -z "$most" ] || ascending -1e-300 "$1" "$most" || exit 1
	ascending "$2" "$1" || exit 43
}

# rule STATUS exits, unless a testlib program that ended so has accepted.
rule() {
	# testlib prints its result last, after any log.
	results='ok|wrong answer|wrong output format|unexpected eof|FAIL|points|partially correct'
	[ "$1" = 7 ] && results='points|partially correct'
	result=$(sed -E "/^ *($results)( |\$)/!s/.*(partially correct \(0\))/\1/" "$said" | grep -aE "^ *($results)( |\$)" | tail -n 1)
	[ -n "$result" ] || read -r result <"$said"
	read -r first second third _ <<-EOF
		$result
	EOF
	if [ "$first $second" = "partially correct" ]; then
		third=${third#\(}
		reaches "${third%%\)*}" "$full_marks"
		exit 42
	fi
	grep -q '^Exception in thread ' "$said" && exit 1
	# Hydro goes by the words, whatever the status.
	case "$protocol $first $second" in
	"hydro ok "*) set -- 0 ;;
	"hydro wrong answer" | "hydro wrong output") set -- 1 ;;
	"hydro points "*) set -- 7 ;;
	esac
	[ "$1" = 0 ] && return
	case "$1 $first" in "2 "[Uu]sage*) exit 1 ;; esac
	case "$1 $second" in "7 points_info="*) return ;; esac
	# Interpreters report a crash with the status of a wrong answer.
	grep -qE '^(Traceback \(most recent call last\)|goroutine |Node\.js v)' "$said" && exit 1
	case $1 in
	1 | 2 | 4 | 8) exit 43 ;;
	7)
		[ "$first" = points ] && first=$second
		# Hydro takes points above 1 for a percentage.
		if [ "$protocol" = hydro ] && ascending 1.0000001 "$first"; then full_marks=99.9999 most=${most:+100.0001}; fi
		reaches "$first" "$full_marks"
		exit 42
		;;
	esac
	exit 1
}

# score FILE LEAST turns the score of an ICPC validator into a verdict.
score() {
	[ -f "$feedback/$1" ] || return 0
	read -r points _ <"$feedback/$1"
	rm -f "$feedback/score.txt" "$feedback/score_multiplier.txt"
	reaches "$points" "$2"
	exit 42
}

if [ "$protocol" = icpc ]; then
	$programs "$input" "$answer" "$feedback" "$@"
	status=$?
	[ $status = 42 ] || [ $status = 43 ] || exit 1
	score score.txt "$full_marks"
	score score_multiplier.txt 0.999999
	exit $status
fi

trap 'rm -f "$output"' EXIT

# by_name PROGRAM ARGUMENT... runs it with the words input, output and answer replaced by those files.
by_name() {
	for word; do
		shift
		case $word in input) word=$input ;; output) word=$output ;; answer) word=$answer ;; esac
		set -- "$@" "$word"
	done
	"$@"
}

case $protocol in
cms)
	cat >"$output" || exit 1
	share=$(checker "$input" "$answer" "$output" "$@" </dev/null 2>"$said") || exit 1
	head -n 1 "$said" | grep -q '^Judge Failure' && exit 1
	read -r share _ <<-EOF
		$share
	EOF
	reaches "$share" "$full_marks"
	exit 42
	;;
hustoj | dmoj | coci)
	if has interactor; then
		[ $# = 0 ] && set -- input answer
		by_name interactor "$@" 2>"$said"
	else
		cat >"$output" || exit 1
		[ $# = 0 ] && [ "$protocol" = hustoj ] && set -- input answer output
		[ $# = 0 ] && set -- input output answer
		by_name checker "$@" </dev/null >"$said" 2>&1
	fi
	case $protocol:$? in *:0) exit 42 ;; *:1 | hustoj:* | coci:2 | coci:7) exit 43 ;; esac
	exit 1
	;;
esac

if has interactor; then
	: >"$output"
	interactor "$input" "$output" "$answer" "$@" 2>"$said"
	rule $?
else
	cat >"$output" || exit 1
fi
if has checker; then
	checker "$input" "$output" "$answer" "$@" </dev/null >"$feedback/stdout.txt" 2>"$said"
	status=$?
	[ -s "$said" ] || cat "$feedback/stdout.txt" >"$said"
	rm -f "$feedback/stdout.txt"
	rule $status
elif has compare && [ -s "$output" ] && [ -s "$answer" ]; then
	eval "set -- $comparison"
	compare "$input" "$answer" "$feedback" "$@" <"$output"
	exit
fi
exit 42
