package model

import (
	"math/big"
	"regexp/syntax"
	"slices"
)

// maxLengths bounds the search for the period of a pattern's lengths.
const maxLengths = 4096

// Automaton spells words of a given length that match a regular expression.
type Automaton struct {
	start   *big.Int   // the instructions that may take the first letter
	follows []*big.Int // those that may come after each
	letters [][]rune   // that each takes
	// finishers[k] holds the instructions from which exactly k letters lead to a match. From loop on, the sets repeat.
	finishers []*big.Int
	loop      int
}

func takesLetter(i syntax.Inst) bool { return i.Op >= syntax.InstRune }

func newAutomaton(program *syntax.Prog) *Automaton {
	size := len(program.Inst)
	a := &Automaton{follows: make([]*big.Int, size), letters: make([][]rune, size), loop: maxLengths - 1}
	a.start = reachable(program, uint32(program.Start))
	finishers := new(big.Int)
	for pc, inst := range program.Inst {
		if inst.Op == syntax.InstMatch {
			finishers.SetBit(finishers, pc, 1)
		} else if takesLetter(inst) {
			a.follows[pc], a.letters[pc] = reachable(program, inst.Out), lettersOf(inst)
		}
	}
	seen, both := map[string]int{}, new(big.Int)
	for len(a.finishers) < maxLengths {
		if first, repeats := seen[string(finishers.Bytes())]; repeats {
			a.loop = first
			break
		}
		seen[string(finishers.Bytes())] = len(a.finishers)
		a.finishers = append(a.finishers, finishers)
		earlier := new(big.Int)
		for pc, follows := range a.follows {
			if len(a.letters[pc]) > 0 && both.And(follows, finishers).Sign() != 0 {
				earlier.SetBit(earlier, pc, 1)
			}
		}
		finishers = earlier
	}
	return a
}

// reachable returns the instructions that take a letter or match, and that no letter lies before.
func reachable(program *syntax.Prog, from uint32) *big.Int {
	found, seen := new(big.Int), make([]bool, len(program.Inst))
	var visit func(pc uint32)
	visit = func(pc uint32) {
		inst, isNew := program.Inst[pc], !seen[pc]
		seen[pc] = true
		switch {
		case !isNew, inst.Op == syntax.InstFail:
		case takesLetter(inst), inst.Op == syntax.InstMatch:
			found.SetBit(found, int(pc), 1)
		case inst.Op == syntax.InstAlt, inst.Op == syntax.InstAltMatch:
			visit(inst.Arg)
			fallthrough
		default:
			visit(inst.Out)
		}
	}
	visit(from)
	return found
}

// lettersOf prefers visible ASCII, which is what a class such as [^,] stands for in a contest.
func lettersOf(inst syntax.Inst) (letters []rune) {
	for r := '!'; r <= '~'; r++ {
		if inst.MatchRune(r) {
			letters = append(letters, r)
		}
	}
	if inst.MatchRune(' ') && (letters == nil || !slices.Contains(letters, '~')) {
		return append(letters, ' ')
	} else if last := inst.Rune[len(inst.Rune)-1]; letters == nil && last > '~' {
		return []rune{last}
	}
	return letters
}

func (a *Automaton) finishing(letters int64) *big.Int {
	if letters >= int64(len(a.finishers)) {
		letters = int64(a.loop) + (letters-int64(a.loop))%int64(len(a.finishers)-a.loop)
	}
	return a.finishers[letters]
}

func (a *Automaton) hasLength(length int64) bool {
	return length >= 0 && new(big.Int).And(a.start, a.finishing(length)).Sign() != 0
}

// Lengths returns the least and the greatest, which is -1 if there is no such.
func (a *Automaton) Lengths() (least, greatest int64) {
	least, greatest = -1, -1
	for length := range int64(len(a.finishers)) {
		if a.hasLength(length) {
			greatest = length
			if least < 0 {
				least = length
			}
		}
	}
	if greatest >= int64(a.loop) {
		greatest = -1
	}
	return max(least, 0), greatest
}

// Spell returns a word of a length that the pattern has. choose picks one of so many for the letter at an index.
func (a *Automaton) Spell(length int64, choose func(index int64, among int) int) string {
	spelt := make([]rune, 0, length)
	var ways []int
	both := new(big.Int)
	for i, next := int64(0), a.start; i < length; i++ {
		letters := 0
		ways = ways[:0]
		for both.And(next, a.finishing(length-i)); both.Sign() != 0; {
			pc := int(both.TrailingZeroBits())
			ways = append(ways, pc)
			letters += len(a.letters[pc])
			both.SetBit(both, pc, 0)
		}
		if letters == 0 {
			break
		}
		chosen := choose(i, letters)
		for _, pc := range ways {
			if chosen < len(a.letters[pc]) {
				spelt, next = append(spelt, a.letters[pc][chosen]), a.follows[pc]
				break
			}
			chosen -= len(a.letters[pc])
		}
	}
	return string(spelt)
}
