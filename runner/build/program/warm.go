package program

import "context"

// Start is the warmest way in which a run may start. Each allows those before it.
type Start int

// The ways to start.
const (
	Cold Start = iota
	// Forked is in a fork of a runtime that has started already, which the program can hardly tell from a cold start.
	Forked
	// Shared is in one process with the program's other runs. The runtime's exit is then imitated, and such things as
	// the order of a hash table may differ. So it gives no ruling on a submission, and no input of a stored case.
	Shared
)

// StartsWarm reports whether the program has a warm start that is allowed.
func (p *Program) StartsWarm(allowed Start) bool {
	if p.Built == nil || p.Built.Warm().Run == nil {
		return false
	}
	return allowed == Shared || allowed == Forked && p.Built.Warm().Forks
}

// PrepareWarm makes the helper that a warm start needs. The caller must hold no slot.
func (h *Host) PrepareWarm(ctx context.Context, p *Program, allowed Start) {
	if !p.StartsWarm(allowed) || p.helperDir.Load() != nil {
		return
	}
	if dir, err := h.Builder.Helper(ctx, p.Built.Warm().Helper); err == nil { // otherwise it starts cold
		p.helperDir.Store(&dir)
	}
}
