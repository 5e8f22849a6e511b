package intake

import (
	"cmp"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/runner/files/text"
)

// Blackboard and Autolab keep every attempt, and put its time or its number in the names of its files.
var (
	blackboardName = text.Regexp(`^(.+_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$`)
	autolabName    = text.Regexp(`^([^@\s]+@[^@\s_]+\.[a-z]+)_(\d+)_(.+)$`)
)

func isBlackboard(_ *reader, _, n *node) bool {
	return !n.isDir && blackboardName().MatchString(n.name)
}
func isAutolab(_ *reader, _, n *node) bool { return !n.isDir && autolabName().MatchString(n.name) }

// readBlackboard reads TITLE_USER_attempt_TIME_FILE, and passes over each attempt's receipt.
func readBlackboard(r *reader, s *Section, entries []*node) []*node {
	starts := lists.Map(entries, func(n *node) string { return blackboardName().FindStringSubmatch(n.name)[1] })
	shared := sharedStart(starts) // as the title and the user may both have underscores
	for _, n := range entries {
		match := blackboardName().FindStringSubmatch(n.name)
		title, user, _ := strings.Cut(match[1], "_")
		if shared != "" {
			title, user = shared, strings.TrimPrefix(match[1], shared)
		}
		if match[3] == "" {
			r.newBundle(s, n, user, "")
			continue
		}
		b := r.gather(s, n, user, "", title+match[2], match[3])
		b.steps[len(b.steps)-1] = naming.Numbered(match[2])
		b.problem = cmp.Or(r.Place(title), b.problem)
	}
	return nil
}

// sharedStart returns the longest start of all the names that ends in an underscore.
func sharedStart(names []string) string {
	shared := names[0][:strings.LastIndex(names[0], "_")+1]
	for _, name := range names {
		for !strings.HasPrefix(name, shared) {
			shared = shared[:strings.LastIndex(shared[:len(shared)-1], "_")+1]
		}
	}
	return shared
}

// readAutolab reads ADDRESS_VERSION_FILE.
func readAutolab(r *reader, s *Section, entries []*node) []*node {
	for _, n := range entries {
		match := autolabName().FindStringSubmatch(n.name)
		b := r.gather(s, n, match[1], "", match[2], match[3])
		b.steps[len(b.steps)-1] = naming.Numbered(match[2])
	}
	return nil
}
