package formats

import "example.com/cpjudge/runner/problem"

func readICPC(*tree) (*problem.Problem, error) {
	return nil, unsupported("problem.yaml", "ICPC packages")
}
