package timing

import (
	"context"
	"time"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/files/memfs"
	"example.com/cpjudge/runner/problem"
)

const startUpRuns = 5

func (t *Timer) addStartUps(ctx context.Context, timings []*Timing) error {
	costs := map[string]time.Duration{}
	for _, timing := range timings {
		language := timing.Program.Language.ID
		if _, known := costs[language]; !known {
			t.Progress("timing the start-up of %s…", timing.Program.LanguageName())
			costs[language] = t.startUp(ctx, language)
		}
		timing.StartUp = costs[language]
	}
	return ctx.Err()
}

// startUp times the language's program that adds two numbers. It returns zero
// if there is no such program that works, as for an executable.
func (t *Timer) startUp(ctx context.Context, language string) time.Duration {
	bare := t.Problem.Bare()
	text, err := t.Runner.Template(bare, language)
	if err != nil {
		return 0
	}
	source := problem.Source{FS: memfs.Of(map[string][]byte{"Main": []byte(text)}), Path: "Main", Name: "Main", Language: language}
	program, err := t.Runner.Build(ctx, bare, source, runner.BuildOptions{})
	if err != nil {
		return 0
	}
	var times Samples
	for range 1 + startUpRuns {
		usage, err := t.Runner.Run(ctx, program, runner.Command{Stdin: problem.Text("20 22\n"), Limits: problem.Limits{Memory: t.Problem.Limits.Memory}})
		if err != nil || !usage.OK() {
			return 0
		}
		times = append(times, usage.CPU)
	}
	return times[1:].Median()
}
