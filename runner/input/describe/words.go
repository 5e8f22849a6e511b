package describe

import "slices"

func (v *variable) regexp() *pattern {
	if i := slices.IndexFunc(v.patterns, func(p *pattern) bool { return p.whole != nil }); i >= 0 {
		return v.patterns[i]
	}
	return nil
}

// alphabet returns the letters that every chars allows. With none, those are a to z and any that are counted.
func (v *variable) alphabet() (letters []rune) {
	for _, p := range v.patterns {
		if letters == nil {
			letters = slices.Clone(p.letters)
		} else if p.letters != nil {
			letters = slices.DeleteFunc(letters, func(r rune) bool { return !p.has(r) })
		}
	}
	if letters != nil {
		return letters
	}
	letters = []rune("abcdefghijklmnopqrstuvwxyz")
	for _, count := range v.counts {
		letters = append(letters, count.counted.letters...)
	}
	if v.spelling == toLineEnd {
		letters = append(letters, ' ')
	}
	slices.Sort(letters)
	return slices.Compact(letters)
}

func (g *generator) pickWord(v *variable, isRetry bool) bool {
	parts := v.parts()
	chosen := parts[:len(parts)-1]
	if v.regexp() != nil {
		chosen = parts[:1]
	}
	if slices.ContainsFunc(chosen, func(part *variable) bool { return !g.pickNumber(part, isRetry) }) {
		return false
	}
	length := g.values[v.length.id].n
	if length > MaxBytes/2 {
		g.failed, g.effort = "the input is not too large", g.maxEffort
		return false
	}
	form := g.shapes[v.id]
	if isRetry {
		form, g.effort = anyShape, g.effort+int(length/8)
	}
	g.setWord(v, g.spell(v, form, length))
	return !slices.ContainsFunc(parts, func(part *variable) bool { return !g.admits(part) })
}

func (g *generator) spell(v *variable, form shape, length int64) string {
	from, at := &g.random, position{count: length, salt: g.salts[v.id]}
	if form == palindromeShape {
		at.salt = g.next()
	} else if form == fewShape && v.scope.repeat() != nil && at.salt>>8%2 == 0 {
		from, form = new(random(at.salt+uint64(g.below(3)))), anyShape // few words, rather than few letters
	}
	choose := func(index int64, among int) int {
		at.index = index
		if form == fewShape || form == periodicShape { // two letters, and never one by chance
			return (int(at.salt>>16%uint64(among)) + int(twoLetters(from, form, at))) % among
		}
		return int(from.draw(form, at, 0, int64(among-1)))
	}
	if p := v.regexp(); p != nil {
		return p.automaton().spell(length, choose)
	}
	letters, spelt := g.guides[v.id].letters, make([]rune, 0, length)
	for _, count := range v.counts {
		among := slices.DeleteFunc(slices.Clone(letters), func(r rune) bool { return !count.counted.has(r) })
		for i := int64(0); i < g.values[count.id].n && len(among) > 0 && int64(len(spelt)) < length; i++ {
			spelt = append(spelt, among[g.below(len(among))])
		}
		if rest := slices.DeleteFunc(slices.Clone(letters), count.counted.has); len(rest) > 0 {
			letters = rest
		}
	}
	counted := len(spelt)
	for i := int64(counted); i < length && len(letters) > 0; i++ {
		spelt = append(spelt, letters[choose(i, len(letters))])
	}
	for i := counted - 1; i >= 0 && form != sortedShape; i-- {
		j := i + g.below(len(spelt)-i)
		spelt[i], spelt[j] = spelt[j], spelt[i]
	}
	return string(tidySpaces(spelt, letters))
}

func twoLetters(from *random, form shape, at position) int64 {
	if form == fewShape {
		return from.between(0, 1)
	}
	return min(1, at.index%int64(2+at.salt%5))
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
