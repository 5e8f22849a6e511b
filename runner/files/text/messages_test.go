package text

import "testing"

func TestNearest(t *testing.T) {
	names := []string{"time_limit", "memory_limit", "input", "input_file", "go", "c", "tokens"}
	for word, want := range map[string]string{
		"timelimit": "time_limit", "Time-Limit": "time_limit", "memory": "memory_limit", "inptu": "input",
		"inputfile": "input_file", "token": "tokens", "C": "c", "x": "", "": "", "banana": "",
	} {
		if got := Nearest(word, names); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}
