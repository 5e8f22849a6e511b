package roster

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"example.com/cpjudge/runner/problem"
)

func TestRostersAsTheyAreSaved(t *testing.T) {
	for _, text := range []string{
		"name,id\nZoë Lee,07\nBo Wu,8",
		"\ufeffsep=;\r\n ID ; Full Name \r\n07; Zoë  Lee\r\n;\r\n8;Bo Wu;;\r\n",
		"Class 1A\r\rStudent No.\tFirst name\tSurname\tMark\r07\tZoë\tLee\t\r8\tBo\tWu\t3,5",
		"---\nname,id\nZoë Lee,07\nBo Wu,8.0\n---",
		"Vorname,Name,Matrikelnummer\nZoë,Lee,07\nBo,Wu,8",
		"name, id\n\"Zo\xeb Lee\", \"07\"\nname,id\nBo Wu,8\nBo Wu,8",
		"name,id\nZoë Lee,07\nSubtotal,\nBo Wu,8\nTOTAL: 2,8\n,\n平均分,7.5",
		"No.,name,\"Student\nID\"\n1,Zoë Lee,07\n2,Bo Wu,8\nTotal,2,",
		"Identifiant,Nom complet,Groupe\n07,Zoë Lee,A\n8,Bo Wu,A",
		"LastName,FirstName,ID\n,,\n  Points Possible,,\nZoë,Lee,07\nBo,Wu,8\nStudent,Test,9",
		"Student,ID,SIS Login ID\nZoë Lee,07,z\nBo Wu,8,b\nTestteilnehmer,9," + strings.Repeat("3f", 20),
	} {
		class, err := Open(problem.Text(text), charmap.Windows1252)
		got := ""
		for _, e := range entriesOf(class) {
			got += fmt.Sprintf("%s=%s;", e.Name, e.ID)
		}
		if err != nil || got != "Zoë Lee=07;Bo Wu=8;" {
			t.Errorf("%q gave %s, %v", text, got, err)
		}
	}
}

func TestMoodleSaysWhoWasLate(t *testing.T) {
	for status, want := range map[string]bool{
		"Submitted for grading - 2 days 3 hours late - Graded": true,
		"Submitted for grading - 1 min late":                   true,
		"Submitted for grading":                                false,
		"No submission - Assignment is overdue by: 2 days":     false,
	} {
		class, err := Open(problem.Text("Identifier,Full name,Status\nParticipant 7,Bo Late,"+status), nil)
		if err != nil || class.Entries[0].IsLate != want {
			t.Errorf("%s gave %+v, %v", status, entriesOf(class), err)
		}
	}
}

func TestRostersThatAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "no heading",
		"Ann Lee,1\nBo Wu,2":         "no heading",
		"name,id\n":                  "nobody",
		"name,id\nAnn,1\nBo,1":       "lines 2 and 3 give the id 1 to both Ann and Bo",
		"name,id\nLee, Ann,1":        "line 2 has more cells",
		"name,id\n\"Ann,1\nBo,2":     "line 2 has a name or id of several lines",
		"name,x\nAnn,\"late\nBo,":    "line 2 has a quote that does not close",
		"name,id\nAnn,2.02401E+11":   "rounded",
		"name\nZo\xeb":               "--encoding",
		"PK\x03\x04\x14\x00\x06\x00": "save it as CSV",
	} {
		if _, err := Open(problem.Text(text), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestEntries(t *testing.T) {
	for text, want := range map[string]string{
		"identifier,github_username,github_id,name\nLee Ann,annlee,11,annie": "Lee Ann [Lee Ann annlee]",
		"ID,Vollständiger Name\nTeilnehmer/in12,Ann":                         "Ann [Teilnehmer/in12 Participant 12]",
		"Identifier,Status\nParticipant 12,Submitted":                        "Participant 12 [Participant 12]",
		"name,id\nAnn,1\nMax,2":                                              "Ann [1]Max [2]",
		"name,id\nSum,1\nAnn,2":                                              "Sum [1]Ann [2]",
	} {
		r, err := Open(problem.Text(text), nil)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, e := range r.Entries {
			got += fmt.Sprint(e.Name, " ", e.aliases)
		}
		if got != want {
			t.Errorf("%q gave %s, want %s", text, got, want)
		}
	}
}

func entriesOf(r *Roster) []Entry {
	if r == nil {
		return nil
	}
	return r.Entries
}
