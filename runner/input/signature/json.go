package signature

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
)

var label = text.Regexp(`^[\s,]*(\w+\s*=)?\s*`)

// ParseJSON reads values as LeetCode shows them: with or without commas between them, and "name =" before each.
func ParseJSON(text string) (values []any, err error) {
	for {
		text = text[len(label().FindString(text)):]
		if text == "" {
			return values, nil
		}
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		var value any
		if err := decoder.Decode(&value); err != nil {
			return nil, fmt.Errorf("%.40q is not JSON (%v); a string needs its quotes, as in '\"abc\"'", text, err)
		}
		values = append(values, value)
		text = text[decoder.InputOffset():]
	}
}

// JSON returns a value as LeetCode shows it.
func JSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // the values of a type always encode
	return strings.TrimSpace(text.String())
}

// HasNull reports whether a value is nil, or has that in it.
func HasNull(value any) bool {
	list, _ := value.([]any)
	return value == nil || slices.ContainsFunc(list, HasNull)
}
