package kind

import "testing"

func TestWhoDecidesAnInteraction(t *testing.T) {
	for name, test := range map[string]struct {
		events   interactionEvents
		solution bool
	}{
		"all went well":                       {interactionEvents{accepted: true}, false},
		"a rejection":                         {interactionEvents{}, false},
		"a wrong line, then a crash":          {interactionEvents{solutionFailed: true}, false},
		"a crash in the middle":               {interactionEvents{solutionFailed: true, wantedMore: true}, true},
		"a crash after the last line":         {interactionEvents{solutionFailed: true, accepted: true}, true},
		"a thread's crash in the middle":      {interactionEvents{threadCrashed: true, wantedMore: true}, true},
		"a wrong line, then a thread's crash": {interactionEvents{threadCrashed: true}, false},
		"a harmless crash of a thread":        {interactionEvents{threadCrashed: true, wantedMore: true, accepted: true}, false},
		"a flood":                             {interactionEvents{flooded: true}, true},
	} {
		if got := test.events.solutionDecides(); got != test.solution {
			t.Errorf("%s: the solution decides: %t", name, got)
		}
	}
}
