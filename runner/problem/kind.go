package problem

// Kind is the way that a submission is taken through a case, with what that way needs.
// It is one of the types below.
type Kind interface{ isKind() }

// Batch runs a submission once, and checks what it printed.
type Batch struct{}

// OutputOnly is Batch, but a submission may also be a folder or a zip with an output for each case.
type OutputOnly struct{}

// Interactive joins a submission to an interactor, each reading what the other writes.
type Interactive struct{ Interactor *Source }

// MultiPass runs a submission several times on a case. The checker or the interactor hands each run its input.
type MultiPass struct {
	Passes int // the most that there may be
	// RunsEveryPass means that there are always that many. Otherwise the jury chooses the last.
	RunsEveryPass bool
	Interactor    *Source // nil if there is none
	// InteractivePasses, if set, is how many of the passes, from the first, have the interactor.
	InteractivePasses int
}

// Communication joins several processes of a submission to a manager.
type Communication struct {
	Manager   *Source
	Processes int // 0 is 1
	// FIFOs gives the processes named pipes as arguments, in place of stdin and stdout.
	FIFOs bool
	// NumbersLoneProcess gives a process its number as an argument even where it is the only one.
	NumbersLoneProcess bool
}

func (Batch) isKind()         {}
func (OutputOnly) isKind()    {}
func (Interactive) isKind()   {}
func (MultiPass) isKind()     {}
func (Communication) isKind() {}

// Interactor returns the program that a submission talks to, if any. A manager is one.
func (p *Problem) Interactor() *Source {
	switch kind := p.Kind.(type) {
	case Interactive:
		return kind.Interactor
	case MultiPass:
		return kind.Interactor
	case Communication:
		return kind.Manager
	}
	return nil
}

// Talks reports whether a submission talks to a program of the jury, which keeps the input to itself.
func (p *Problem) Talks() bool { return p.Interactor() != nil }

// HasJury reports whether a program of the problem's decides on each case.
func (p *Problem) HasJury() bool { return p.Checker.Program != nil || p.Talks() }

// IsMultiPass reports whether the kind is [MultiPass].
func (p *Problem) IsMultiPass() bool {
	_, is := p.Kind.(MultiPass)
	return is
}

// IsOutputOnly reports whether the kind is [OutputOnly].
func (p *Problem) IsOutputOnly() bool { return p.Kind == OutputOnly{} }

// HasOneOutput reports whether a case comes to one output, which can be checked with no submission to run.
func (p *Problem) HasOneOutput() bool { return !p.Talks() && !p.IsMultiPass() }
