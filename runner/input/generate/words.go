package generate

import (
	"slices"

	"example.com/cpjudge/runner/input/model"
)

func regexpOf(v *model.Variable) *model.Pattern {
	if i := slices.IndexFunc(v.Patterns, func(p *model.Pattern) bool { return p.Regexp != nil }); i >= 0 {
		return v.Patterns[i]
	}
	return nil
}

// alphabetOf returns the letters that every chars allows. With none, those are a to z and any that are counted.
func alphabetOf(v *model.Variable) (letters []rune) {
	for _, p := range v.Patterns {
		if letters == nil {
			letters = slices.Clone(p.Letters)
		} else if p.Letters != nil {
			letters = slices.DeleteFunc(letters, func(r rune) bool { return !p.Has(r) })
		}
	}
	if letters != nil {
		return letters
	}
	letters = []rune("abcdefghijklmnopqrstuvwxyz")
	for _, count := range v.Counts {
		letters = append(letters, count.Counted.Letters...)
	}
	if v.Spelling == model.ToLineEnd {
		letters = append(letters, ' ')
	}
	slices.Sort(letters)
	return slices.Compact(letters)
}

func (g *generator) pickWord(v *model.Variable, isRetry bool) bool {
	parts := v.Parts()
	chosen := parts[:len(parts)-1]
	if regexpOf(v) != nil {
		chosen = parts[:1]
	}
	if slices.ContainsFunc(chosen, func(part *model.Variable) bool { return !g.pickNumber(part, isRetry) }) {
		return false
	}
	length := g.Values[v.Length.ID].Int
	if length > MaxBytes/2 {
		g.broken, g.effort = "the input is not too large", g.MaxEffort
		return false
	}
	form := g.shapes[v.ID]
	if isRetry {
		form = anyShape
		g.effort += int(length / 8)
	}
	g.SetWord(v, g.spell(v, form, length))
	return !slices.ContainsFunc(parts, func(part *model.Variable) bool { return !g.admits(part) })
}

func (g *generator) spell(v *model.Variable, form shape, length int64) string {
	from, at := &g.random, position{count: length, salt: g.salts[v.ID]}
	if form == palindromeShape {
		at.salt = g.next()
	} else if form == fewShape && v.Scope.InnermostRepeat() != nil && at.salt>>8%2 == 0 {
		from, form = new(random(at.salt+uint64(g.intN(3)))), anyShape // few words, rather than few letters
	}
	choose := func(index int64, among int) int {
		at.index = index
		switch first := int(at.salt >> 16 % uint64(among)); form { // two letters, and never one by chance
		case fewShape:
			return (first + from.intN(2)) % among
		case periodicShape:
			return (first + min(1, int(index%int64(2+at.salt%5)))) % among
		}
		return int(from.draw(form, at, 0, int64(among-1)))
	}
	if p := regexpOf(v); p != nil {
		return p.Automaton().Spell(length, choose)
	}
	letters, spelt := g.traits[v.ID].letters, make([]rune, 0, length)
	for _, count := range v.Counts {
		among := slices.DeleteFunc(slices.Clone(letters), func(r rune) bool { return !count.Counted.Has(r) })
		for i := int64(0); i < g.Values[count.ID].Int && len(among) > 0 && int64(len(spelt)) < length; i++ {
			spelt = append(spelt, among[g.intN(len(among))])
		}
		if rest := slices.DeleteFunc(slices.Clone(letters), count.Counted.Has); len(rest) > 0 {
			letters = rest
		}
	}
	counted := len(spelt)
	for i := int64(counted); i < length && len(letters) > 0; i++ {
		spelt = append(spelt, letters[choose(i, len(letters))])
	}
	for i := counted - 1; i >= 0 && form != sortedShape; i-- {
		j := i + g.intN(len(spelt)-i)
		spelt[i], spelt[j] = spelt[j], spelt[i]
	}
	return string(tidySpaces(spelt, letters))
}

// tidySpaces leaves none at either end, and no two together, which statements forbid more often than they say.
func tidySpaces(spelt, letters []rune) []rune {
	for i, r := range spelt {
		if r == ' ' && (i == 0 || i == len(spelt)-1 || spelt[i-1] == ' ') {
			spelt[i] = letters[len(letters)-1]
		}
	}
	return spelt
}
