package intake

import (
	"strings"

	"example.com/cpjudge/judge/internal/naming"
)

const classroomSuffix = "-submissions"

// classroomLogin reads ASSIGNMENT-submissions/ASSIGNMENT-LOGIN, which is what "gh classroom clone student-repos" makes.
func classroomLogin(r *reader, dir, n *node) (login string, ok bool) {
	assignment, isClone := strings.CutSuffix(r.titleOf(dir), classroomSuffix)
	login, ok = strings.CutPrefix(n.name, assignment+"-")
	return login, ok && isClone && n.isDir && login != ""
}

func isClassroom(r *reader, dir, n *node) bool {
	_, ok := classroomLogin(r, dir, n)
	return ok
}

// readClassroom takes an assignment that is named after a problem to be for it.
func readClassroom(r *reader, s *Section, entries []*node) []*node {
	assignment := r.Read(strings.TrimSuffix(r.titleOf(s.dir), classroomSuffix))
	if assignment.ByLetter && !assignment.IsExact {
		assignment.Problems = nil
	}
	for _, n := range entries {
		login, _ := classroomLogin(r, s.dir, n)
		r.give(s, n, login, "", naming.Name{Problems: assignment.Problems}).isRepository = true
	}
	return nil
}
