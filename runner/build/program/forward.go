package program

import (
	"io"

	"example.com/cpjudge/runner/problem"
)

// Copy is the old name of [problem.Data.CopyTo].
func Copy(w io.Writer, data problem.Data) error { return data.CopyTo(w) }
