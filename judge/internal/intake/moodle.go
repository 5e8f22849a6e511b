package intake

import (
	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/runner/files/text"
)

// moodleName follows mod/assign/classes/downloader.php in Moodle: the name of a student or team, their
// number in the assignment, and the plugin. That names a folder or, if folders are turned off, starts a file's name.
var moodleName = text.Regexp(`^(.+?)_(\d*)_?assignsubmission_[a-z]+_?(.*)$`)

func isMoodle(_ *reader, _, n *node) bool { return moodleName().MatchString(n.name) }

func readMoodle(r *reader, s *Section, entries []*node) []*node {
	for _, n := range entries {
		match := moodleName().FindStringSubmatch(n.name)
		name, id, own := match[1], "", match[3]
		if match[2] != "" {
			id = "Participant " + match[2] // as in the grading worksheet
		}
		if n.isDir {
			r.give(s, n, name, id, naming.Name{}).IDIsLocal = true
		} else {
			r.gather(s, n, name, id, "", own).IDIsLocal = true
		}
	}
	return nil
}
