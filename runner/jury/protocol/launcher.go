package protocol

import (
	"errors"
	"fmt"
	"strings"
)

// launcher is a site's testing tool that starts the solution itself, as those of Kattis and BAPCtools do.
// What it starts is a stand-in, which passes everything to and from the solution's own sandbox.
var launcher = Protocol{
	Interactor: Call{
		Input: ToolInput, Answer: "ANSWER", Reports: []string{started, startedAgain},
		Shell: launch, Scripts: map[string]string{ToolCommand: standIn},
	},
	Rule: ruleLauncher, IsTool: true,
}

const started, startedAgain = ".started", ".started-again"

// launch hands the solution's pipes to a holder, since tools close their descriptors in what they start.
const launch = `exec 3<&0 4>&1 <INPUT >&2
sleep 1000000 &
export PIPE_HOLDER=$! PATH="$PWD:$PATH"
exec "$@" 3<&- 4>&-`

// standIn takes the pipes over, so that the solution sees the tool close its input.
const standIn = `#!/bin/sh
if [ -e "$TMPDIR/` + started + `" ]; then : >"$TMPDIR/` + startedAgain + `"; exit 1; fi
exec 3</proc/$PIPE_HOLDER/fd/3 4>/proc/$PIPE_HOLDER/fd/4 5<&0
: >"$TMPDIR/` + started + `"
kill $PIPE_HOLDER 2>/dev/null
cat <&5 >&4 2>/dev/null &
exec cat <&3 4>&- 5<&-
`

func ruleLauncher(ended Ending) (Ruling, error) {
	_, once := ended.Files[started]
	_, twice := ended.Files[startedAgain]
	switch {
	case !once:
		return Ruling{}, fmt.Errorf("did not start the solution; it says:\n%.2000s", strings.TrimSpace(ended.Stderr))
	case twice:
		return Ruling{}, errors.New("starts the solution more than once, which only a problem with passes can do")
	}
	return ruleByStatus(ended)
}
