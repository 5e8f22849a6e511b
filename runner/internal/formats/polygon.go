package formats

import "example.com/cpjudge/runner/problem"

func readPolygon(*tree) (*problem.Problem, error) {
	return nil, unsupported("problem.xml", "Polygon packages")
}
