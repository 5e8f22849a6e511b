package grade

import (
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner/problem"
)

// Task is what Contest.Problems replaces.
type Task struct{ *problem.Problem }

func filter[T any](items []T, keep func(T) bool) []T { return lists.Filter(items, keep) }
