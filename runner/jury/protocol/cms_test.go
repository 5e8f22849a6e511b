package protocol

import "testing"

func TestCMSRuling(t *testing.T) {
	for _, test := range []struct {
		ended Ending
		want  string
	}{
		{Ending{Stdout: "1.0\n"}, "WA 1"},
		{Ending{Stdout: " 2.5e-1\r\n"}, "WA 0.25"},
		{Ending{Stdout: "0"}, "WA"},
		{Ending{}, "error"},
		{Ending{Stdout: "0", Stderr: "Judge Failure; Contact staff!\nthe answer is wrong"}, "error"},
		{Ending{Stdout: "nan"}, "error"},
		{Ending{Stdout: "1", Exit: 1}, "JE"},
	} {
		if got := describe(ruleCMS(test.ended)); got != test.want {
			t.Errorf("%+v: got %s, want %s", test.ended, got, test.want)
		}
	}
}
