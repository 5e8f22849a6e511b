package grade

import (
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/decisions"
	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/naming"
)

// signatures finds people by the words with which they sign their work.
type signatures struct {
	byWord map[string][]*member // any word of a name, as a file's name may hold it
	byFull map[string][]*member // an id, or two words of a name in either order, as a comment may
}

func signaturesOf(members []*member) signatures {
	const shortest = 3
	x := signatures{map[string][]*member{}, map[string][]*member{}}
	for _, m := range members {
		name, _, _ := strings.Cut(m.Name, " (")
		words := naming.PersonOf(name)
		if len(words) == 1 && len(m.bundles) > 0 && m.bundles[0].IDIsUnique { // Canvas has joined its words
			x.byFull[words[0]] = append(x.byFull[words[0]], m)
		}
		for i, word := range words {
			if len(word) >= shortest && !naming.IsNumber(word) {
				x.byWord[word] = append(x.byWord[word], m)
			}
			for _, later := range words[i+1:] {
				if !naming.IsNumber(word) && !naming.IsNumber(later) {
					x.byFull[word+later] = append(x.byFull[word+later], m)
					x.byFull[later+word] = append(x.byFull[later+word], m)
				}
			}
		}
		// A short id, or one such as 100005, may be a constant.
		if id := strings.Join(naming.Words(m.ID), ""); len(id) > 4 && len(id)-strings.Count(id, "0") > 3 {
			x.byFull[id] = append(x.byFull[id], m)
		}
	}
	return x
}

// signers returns those whom a try's name or its first lines speak of. A name that many share speaks of none,
// and one that its owner has too speaks only of them.
func (x signatures) signers(t intake.Try, owner *member) (found []*member) {
	const most = 3
	add := func(members []*member) {
		if slices.Contains(members, owner) {
			members = []*member{owner}
		}
		if len(members) <= most {
			found = append(found, lists.Filter(members, func(m *member) bool { return !slices.Contains(found, m) })...)
		}
	}
	words := naming.Words(naming.Plain(t.Heading))
	for i, word := range words {
		add(x.byFull[word])
		if i > 0 {
			add(x.byFull[words[i-1]+word])
		}
	}
	ownName := strings.Join(naming.PersonOf(owner.Name), "")
	isOwn := func(word string) bool { return strings.Contains(ownName, naming.Plain(word)) }
	if !slices.ContainsFunc(t.Personal, isOwn) {
		for _, word := range t.Personal {
			add(x.byWord[naming.Plain(word)])
		}
	}
	return found
}

// doubtSigned doubts a problem that somebody lacks, if a source for it among another's files bears their name.
// Unless it bears that other's name too, their mark is in doubt as well.
func (plan *Plan) doubtSigned(c *class) {
	lacks := map[*member][]*submission{}
	for _, m := range c.members {
		held := holdingOf(m)
		isLacking := func(s *submission) bool { return !s.isDecided && !held.mayHave(s.id) }
		lacks[m] = lists.Filter(m.submissions, isLacking)
	}
	if !slices.ContainsFunc(c.members, func(m *member) bool { return lacks[m] != nil }) {
		return
	}
	x := signaturesOf(c.members)
	for _, owner := range c.members {
		for _, t := range plan.triesOf(owner) {
			if t.IsSpare || plan.counted[t.Start] != nil {
				continue
			}
			signers := x.signers(t, owner)
			for _, m := range signers {
				for _, s := range lacks[m] {
					if m != owner && s.mayBeFor(t.Problems) && !c.areAlike(m, owner) {
						s.doubtSigned(t, owner, slices.Contains(signers, owner))
					}
				}
			}
		}
	}
}

func (c *class) areAlike(a, b *member) bool {
	return slices.Contains(c.likenesses, likeness{a, b}) || slices.Contains(c.likenesses, likeness{b, a})
}

func (s *submission) doubtSigned(t intake.Try, owner *member, isJoint bool) {
	reason := t.Start + " was handed in by " + owner.Name + ", but bears the name of " + s.student.Name
	d := doubt{reason: reason, isShared: true}
	d.question = decisions.Question{
		Text: reason + ". It may count for both", Otherwise: decisions.CountLine(s.student.Name, s.id, ""),
		Choices: []string{s.countLine(t.Start), owner.at(s.id).countLine(t.Start)},
	}
	s.doubts = append(s.doubts, d)
	if !isJoint && t.Problem() == s.id {
		owner.at(s.id).doubts = append(owner.at(s.id).doubts, d)
	}
}

// doubtTaken doubts a problem for which a student had only a source that the coach has given to another.
func (m *member) doubtTaken(t intake.Try, taker *submission) {
	s := m.at(taker.id)
	if taker.student == m || m.Unlisted || !s.isLacking() || t.Problem() != s.id {
		return
	}
	d := doubt{reason: t.Start + " counts for " + taker.student.Name + ", and nothing else is left", isShared: true}
	d.question = decisions.Question{
		Text: m.Name + ": " + d.reason, Choices: []string{s.countLine(t.Start)},
		Otherwise: decisions.CountLine(m.Name, s.id, ""),
	}
	s.doubts = append(s.doubts, d)
}
