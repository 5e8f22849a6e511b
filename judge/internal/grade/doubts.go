package grade

import (
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/decisions"
	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/judge/internal/verify"
)

// doubt is a reason not to give a mark, and the question that would end it.
type doubt struct {
	reason string
	files  []string // the contestant's own
	// isShared means that the reason names other people or their files, so that no student's page may give it.
	isShared bool
	question decisions.Question
}

// maxChoices bounds the people whom a question offers, as the wrong roster makes everybody a choice.
const maxChoices = 40

// doubtPeople unsettles each mark that another row's work could change, if the two are one person.
func (plan *Plan) doubtPeople(c *class) {
	others, holdings := map[*member][]*member{}, map[*member]holding{}
	choices := map[*member][]*member{}
	for _, l := range c.likenesses {
		others[l.asked], others[l.other] = append(others[l.asked], l.other), append(others[l.other], l.asked)
		choices[l.asked] = append(choices[l.asked], l.other)
	}
	for m := range others {
		holdings[m] = holdingOf(m)
	}
	absent := lists.Filter(c.members, func(m *member) bool { return m.Absent })
	for _, m := range c.members {
		if choices[m] != nil || m.Unlisted && !m.isAnswered { // also where no mark depends on it
			if choices[m] == nil {
				choices[m] = absent
			}
			plan.questions = append(plan.questions, plan.askWho(m, choices[m]))
		}
		alike := slices.Clone(others[m])
		for _, other := range others[m] { // ann_x and ann_y are only like ann
			if m.RosterRow > 0 || len(others[other]) > maxChoices || len(alike) > maxChoices {
				continue
			}
			alike = append(alike, lists.Filter(others[other], func(far *member) bool {
				return far != m && far.RosterRow == 0 && !slices.Contains(alike, far) && !areTwo(m, far) &&
					holdings[m].completes(holdings[far], c.problems)
			})...)
		}
		for _, s := range m.submissions {
			holders := lists.Filter(alike, func(other *member) bool { return holdings[other].mayHave(s.id) })
			if holders != nil {
				reason := "this may be the same person as " + verify.Some(namesOf(holders))
				s.doubts = append(s.doubts, doubt{reason: reason, isShared: true})
			}
		}
	}
}

// askWho offers those on the roster, if any of the candidates are.
func (plan *Plan) askWho(m *member, candidates []*member) decisions.Question {
	doubt := "may be one of these"
	if m.Unlisted {
		doubt = "is not found on the roster"
	}
	q := decisions.Question{Otherwise: decisions.SameLine(m.Name)}
	q.Text = fmt.Sprintf("%s, who handed in %s, %s", m.Name, m.bundles[0].Short(), doubt)
	if listed := lists.Filter(candidates, func(other *member) bool { return other.RosterRow > 0 }); listed != nil {
		candidates = listed
	}
	var partners []string
	for _, name := range naming.Partners(m.ownName()) {
		alike := lists.Filter(candidates, func(other *member) bool { return naming.Resemble(name, other.Name) })
		if len(alike) == 1 {
			partners = append(partners, alike[0].Name)
		}
	}
	if len(partners) > 1 {
		q.Choices = append(q.Choices, decisions.SameLine(m.Name, partners...))
	}
	for _, other := range candidates[:min(len(candidates), maxChoices)] {
		line := decisions.SameLine(m.Name, other.Name)
		if other.RosterRow > 0 && plan.contest.Roster[other.RosterRow-1].Details != "" {
			line = decisions.WithComment(line, plan.contest.Roster[other.RosterRow-1].Details)
		}
		q.Choices = append(q.Choices, line)
	}
	if len(m.bundles) == 1 && m.bundles[0].IsOneEntry() {
		q.Choices = append(q.Choices, plan.ignoreLine(m.bundles[0].Shown))
	}
	return q
}

// doubtFolders unsettles the marks of all in a folder that may be a section, or one student's.
func (c *class) doubtFolders() {
	var all []*intake.Bundle
	for _, m := range c.members {
		all = append(all, m.bundles...)
	}
	inside, _ := lists.Group(all, func(b *intake.Bundle) string { return b.Section.Doubtful })
	delete(inside, "")
	holdings, doubts := map[string]holding{}, map[string]doubt{}
	for folder, bundles := range inside {
		reason := folder + " may be one student's folder, or hold those of several"
		names := lists.Map(bundles, func(b *intake.Bundle) string { return b.Name })
		question := decisions.Question{Text: reason + ": " + verify.Some(names), Choices: decisions.FolderLines(folder)}
		holdings[folder], doubts[folder] = holdingIn(bundles), doubt{reason: reason, isShared: true, question: question}
	}
	for _, m := range c.members {
		for _, b := range m.bundles {
			for _, s := range m.submissions {
				if folder := b.Section.Doubtful; holdings[folder].mayHave(s.id) {
					s.doubts = append(s.doubts, doubts[folder])
				}
			}
		}
	}
}

// doubtSource is the doubt that a source of the student's may be for a problem. why completes a sentence about it.
func (s *submission) doubtSource(t intake.Try, why string) doubt {
	name, reason := s.student.Name, t.Start+" "+why
	choices := []string{s.countLine(t.Start)}
	if t.IsGuessed {
		choices = append(choices, decisions.MarkLine(name, s.id))
	}
	return doubt{reason: reason, files: []string{t.Start}, question: decisions.Question{
		Text:      name + ": " + s.plan.class.Shorten(t.Start) + " " + why,
		Choices:   choices,
		Otherwise: s.plan.ignoreLine(t.Start),
	}}
}

// doubtUnread is the doubt that a file which gives no try may hold the solution.
func (s *submission) doubtUnread(u intake.Unread) doubt {
	reason := fmt.Sprintf("%s could not be judged: %s", u.Path, u.Reason)
	return doubt{reason: reason, files: []string{u.Path}, question: decisions.Question{
		Text:      s.student.Name + ": " + reason + ". Ignore it; then add its sources to the class, or give marks here",
		Choices:   []string{decisions.MarkLine(s.student.Name, s.id)},
		Otherwise: s.plan.ignoreLine(u.Path),
	}}
}

// doubtNameless is the doubt that a file which is nobody's may be the student's.
func (s *submission) doubtNameless(file nameless) doubt {
	reason := "nothing says whose " + file.path + " is"
	q := decisions.Question{Text: reason, Otherwise: s.plan.ignoreLine(file.whole)}
	q.Choices = []string{s.countLine(file.path)}
	if file.unread != "" {
		q.Text = reason + ", and it could not be judged: " + file.unread
		q.Choices = []string{decisions.MarkLine(s.student.Name, s.id)}
	} else if file.whole != file.path {
		q.Text = "nothing says whose " + file.whole + " is"
	}
	return doubt{reason: reason, isShared: true, question: q}
}

// doubtTries is the doubt that any of several tries may be the one that counts.
func (s *submission) doubtTries(tries []intake.Try, reason string) doubt {
	d := doubt{reason: reason}
	d.question.Text = fmt.Sprintf("%s, %s: %s", s.student.Name, s.id, reason)
	for _, t := range tries {
		d.files = append(d.files, t.Source.Name)
		d.question.Choices = append(d.question.Choices, s.countLine(t.Start))
	}
	return d
}

func (s *submission) countLine(path string) string {
	return decisions.CountLine(s.student.Name, s.id, s.plan.class.Shorten(path))
}

func (plan *Plan) ignoreLine(path string) string {
	return decisions.IgnoreLine(plan.class.Shorten(path))
}

// doubtMisnamed doubts two problems, as a source that is placed under one passes the other's samples.
// If the other has a source of its own, that may count after all.
func (s *submission) doubtMisnamed(t intake.Try, other *submission) {
	why := fmt.Sprintf("is placed under %s, but passes the %s of %s instead", s.id, other.task.casesName(), other.id)
	d := other.doubtSource(t, why)
	for _, own := range other.tries {
		d.question.Choices = append(d.question.Choices, other.countLine(own.Start))
	}
	other.doubts = append(other.doubts, d)
	s.doubts = append(s.doubts, s.doubtSource(t, why))
}

// sumUp returns the reasons and the files of some doubts, each once.
func sumUp(doubts []doubt) (reason string, files []string, isShared bool) {
	reasons := lists.Unique(lists.Map(doubts, func(d doubt) string { return d.reason }))
	for _, d := range doubts {
		files = append(files, lists.Filter(d.files, func(file string) bool { return !slices.Contains(files, file) })...)
		isShared = isShared || d.isShared
	}
	const most = 5
	if len(reasons) > most {
		reasons = append(reasons[:most], fmt.Sprintf("and %d more", len(reasons)-most))
	}
	return strings.Join(reasons, "; "), files, isShared
}
