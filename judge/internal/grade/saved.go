package grade

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"example.com/cpjudge/judge/internal/disk"
	"example.com/cpjudge/judge/internal/record"
)

// readSheet reads what --json printed. advice is for a file that is something else, and ifCut for one that ends early.
func readSheet(file, advice, ifCut string) (*record.Grading, error) {
	r, err := disk.File(file).Normalised()()
	if err != nil {
		return nil, fmt.Errorf("cannot read it: %w", errors.Unwrap(err))
	}
	defer r.Close()
	sheet, decoder := &record.Grading{}, json.NewDecoder(r)
	switch err := decoder.Decode(sheet); {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("it is empty or cut short; " + ifCut)
	case err != nil:
		return nil, fmt.Errorf("%w; %s", err, advice)
	case decoder.More():
		return nil, errors.New("it holds more than one document; give each a file of its own")
	case sheet.Schema > record.Schema:
		return nil, errors.New("a newer judge wrote it; use that one")
	}
	sheet.Upgrade()
	return sheet, nil
}
