package record

// Task is the old name of Problem.
type Task = Problem

// Sources is what Tries replaces.
func (g *Grading) Sources() map[[3]string][]File {
	sources := map[[3]string][]File{}
	for cell, tries := range g.Tries() {
		for _, t := range tries {
			sources[[3]string{cell.Contestant, cell.Problem, t.Submission}] = t.Source
		}
	}
	return sources
}
