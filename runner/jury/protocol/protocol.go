// Package protocol says how a problem's own programs are called, and reads what they ruled. It runs nothing.
package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// protocols is the table of them all.
var protocols = map[string]*Protocol{
	"testlib":       &testlib,
	"icpc":          &icpc,
	"cms":           &cms,
	"hydro":         &hydro,
	"hydro-manager": &hydroManager,
	"hustoj":        &hustoj,
	"syzoj":         &syzoj,
	"lemon":         &lemon,
	"dmoj":          &dmoj,
	"coci":          &coci,
	"peg":           &peg,
	"tool":          &tool,
	"launcher":      &launcher,
}

// Names lists the protocols.
func Names() []string { return slices.Sorted(maps.Keys(protocols)) }

// Named returns a protocol, or testlib if none has that name.
func Named(name string) *Protocol { return cmp.Or(protocols[name], &testlib) }

// Protocol is one convention for checkers, interactors and validators.
type Protocol struct {
	Checker, Interactor Call // the second is zero if the protocol has none
	// Rule reads the decision of a checker or an interactor that exited by itself.
	Rule func(Ending) (Ruling, error)
	// Valid is the status with which a validator accepts.
	Valid int
	// GroupFlag, if set, tells a validator the name of a group that the case is in.
	GroupFlag string
	// OverviewFlag, if set, names the file in which a validator notes the bounds that an input reaches; see [ReadOverview].
	OverviewFlag string
	// RunsScripts means that a folder with a build or a run script is a program.
	RunsScripts bool
	// RunsEveryPass means that each pass but the last hands on an input. Otherwise the first that hands on none is the last.
	RunsEveryPass bool
	// Manages means that the interactor is a manager, which talks to any number of processes through FIFOs.
	Manages bool
	// TimesEach gives each of a manager's processes the whole time limit, which they otherwise share.
	TimesEach bool
	// IsTool means that there is no way to call a checker, and that a case's files are the interactor's secret.
	IsTool bool
}

// Call is how a checker or an interactor is started. Names of files are in the working folder.
type Call struct {
	Args          []string
	Replaceable   bool // a problem's own arguments take the place of Args, where otherwise they follow them
	Input, Answer string
	// Output holds a checker's output to judge; with no name, that is its stdin. An
	// interactor may write it, to have it checked; with no name, its word is the last.
	Output string
	// Source, if set, holds the submission's source.
	Source string
	// Feedback, if set, is a folder that starts empty and lasts from pass to pass.
	Feedback string
	Reports  []string // the files that Rule reads
	// Next is where the program leaves the next pass's input, if it can.
	Next string
	// Shell, if set, is a script that gets the program's command as its arguments, and starts it.
	Shell string
	// Scripts go into the working folder, by name.
	Scripts map[string]string
}

// ArgsWith returns the arguments, given the problem's own.
func (c Call) ArgsWith(own []string) []string {
	if c.Replaceable && len(own) > 0 {
		return slices.Clone(own)
	}
	return slices.Concat(c.Args, own)
}

// Stdout, as a value of Call.Next, stands for what the program prints.
const Stdout = "-"

// Ending is what a program left behind.
type Ending struct {
	Exit           int
	Stdout, Stderr string            // stdout is cut short, and is empty if the submission read it
	Crashed        bool              // stderr shows that the runtime chose the status
	Files          map[string]string // the start of each of Call.Reports, and of Call.Next if there are passes
}

// Ruling is a decision. One that has Points and is not Accepted is for the score tree to weigh.
type Ruling struct {
	Accepted      bool
	Message       string
	Points, Share *float64
	// Stated, if set, is the verdict, such as "TLE", whatever the points. Points is then the case's score itself.
	Stated string
}

// ErrNoRuling means that the program did not end in a way that the protocol knows.
var ErrNoRuling = errors.New("gave no ruling")

// number reads the number that text starts with.
func number(text string) (*float64, error) {
	word := append(strings.Fields(text), "")[0]
	value, err := strconv.ParseFloat(word, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return nil, fmt.Errorf("gave %.40q as a score, which is not a number", word)
	}
	return &value, nil
}
