package program

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox/blame"
)

// choosePython gives a submission in Python the interpreter that the user named, unless it is stated to be in
// Python 2. It reports whether the version is still open.
func (h *Host) choosePython(
	table toolchain.Table, unit *toolchain.Unit, src problem.Source, owner blame.Party,
) (open bool, err error) {
	extension := strings.ToLower(path.Ext(src.Path))
	isPython2 := unit.Language.ID == toolchain.Python2
	switch {
	case unit.Language.Family() != toolchain.Python, isPython2 && (src.Language != "" || extension == ".py2"):
		return false, nil
	case owner == blame.Submission && h.Python != "":
		unit.Language, err = table.Named(h.Python)
		return false, err
	}
	return !isPython2 && src.Language == "" && extension != ".py3", nil
}

// compileEitherPython builds a unit as Python 3 or as Python 2. If neither takes it, the message is Python 3's.
func (h *Host) compileEitherPython(
	ctx context.Context, table toolchain.Table, unit *toolchain.Unit, options Options,
) (*Program, error) {
	odds := unit.Python2Odds()
	var asPython3 *Program
	if !odds.Likely {
		var err error
		asPython3, err = h.compile(ctx, table, unit, options)
		if err != nil || asPython3.Failure == "" || !odds.Possible {
			return asPython3, err
		}
	}
	old := *unit
	old.Language = table[toolchain.Python2]
	asPython2, err := h.compile(ctx, table, &old, options)
	switch missing := errors.Is(err, toolchain.ErrMissing); {
	case missing && odds.Sign != "":
		return nil, fmt.Errorf("the source is taken for Python 2, as %s; %w%s", odds.Sign, err, python3Advice(unit))
	case err != nil && !missing, err == nil && asPython2.Failure == "":
		return asPython2, err
	case asPython3 != nil:
		return asPython3, nil
	}
	return h.compile(ctx, table, unit, options)
}

func python3Advice(unit *toolchain.Unit) string {
	if unit.Own {
		return "; if it is Python 3, name python3 or pypy3 in a #! line"
	}
	return "; to judge it as Python 3, give --python cpython"
}
