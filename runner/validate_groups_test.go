package runner

import (
	"context"
	"testing"
	"time"

	"example.com/cpjudge/runner/problem"
)

func TestInterruptedValidationWarnsOfNothing(t *testing.T) {
	need(t, "gcc")
	t.Parallel()
	r, p := newRunner(t, Options{}), problemOf("1")
	p.Groups = []problem.Group{{Name: "small"}}
	p.Validators = []problem.Source{*source("slow.c", "#include <unistd.h>\nint main(int argc, char **argv) { if (argc > 1) sleep(10); }")}
	c := p.Cases[0]
	if reason, err := r.Load(p).Validate(t.Context(), c); reason != "" || err != nil { // this builds it
		t.Fatal(reason, err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	c.Group = "small"
	if found, err := r.Load(p).Validation(ctx, c); err == nil || len(found.Warnings) > 0 {
		t.Errorf("got %+v and the error %v, want only an error", found, err)
	}
}
