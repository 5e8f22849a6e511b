package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/runner/files/text"
)

// role is what a column holds.
type role int

const (
	unknown role = iota
	fullName
	givenName
	familyName
	id
	login // it finds a student, and stands in for an id
)

// columns holds each one's role.
type columns []role

// headings are squeezed, and cover the exports of Canvas, Moodle and GitHub Classroom.
func headings() map[role]string {
	return map[role]string{
		fullName: "name fullname student studentname contestant 姓名 全名 họvàtên họtên фио полноеимя " +
			"vollständigername nomcomplet nombrecompleto nomecompleto",
		givenName:  "firstname givenname forename first tên имя vorname prénom",
		familyName: "lastname familyname surname last họ họđệm фамилия nachname nom",
		id: "id studentid idnumber studentnumber studentno memberno identifier sisuserid userid 学号 考号 准考证号 标识符 " +
			"mssv mãsố sbd sốbáodanh идентификатор matrikelnummer idnummer identifiant identificador",
		login: "login username githubusername github sisloginid email emailaddress folder " +
			"адресэлектроннойпочты emailadresse adressedecourriel direccióndecorreo",
	}
}

func columnsOf(cells []string) columns {
	found, squeezed := make(columns, len(cells)), lists.Map(cells, squeeze)
	// GitHub Classroom's "name" is whatever a student put in their profile. The teacher gave the identifier.
	isClassroom := slices.Contains(squeezed, "githubid") && slices.Contains(squeezed, "identifier")
	for role, names := range headings() {
		known := strings.Fields(names)
		for i, heading := range squeezed {
			if slices.Contains(known, heading) && (!isClassroom || heading != "name") {
				found[i] = role
			}
		}
	}
	return found
}

func (c columns) known() int { return len(lists.Filter(c, func(r role) bool { return r != unknown })) }

var roundedNumber = text.Regexp(`^\d[.,]\d+E\+\d+$`)

// check refuses a row that would be misread.
func (c columns) check(r Row) error {
	for i, cell := range r.Cells {
		cell = strings.TrimSpace(cell)
		switch {
		case i >= len(c) && cell != "":
			return fmt.Errorf("line %d has more cells than there are headings; put a name that has a comma in quotes", r.line)
		case i >= len(c) || c[i] == unknown:
		case strings.Contains(cell, "\n"):
			return fmt.Errorf("line %d has a name or id of several lines; is a quote left open?", r.line)
		case roundedNumber().MatchString(cell):
			return fmt.Errorf("line %d has the id %s, which a spreadsheet has rounded; format that column as text, and fill it in again", r.line, cell)
		}
	}
	return nil
}

// participant is the id in a Moodle worksheet, which is translated. The judge gives a download's in English.
var participant = text.Regexp(`^(?:Participante?|Teilnehmer/in|Участник|参与人) ?(\d+)$`)

func (c columns) entry(r Row) Entry {
	e, first := Entry{line: r.line}, map[role]string{}
	var parts []string // of the name, in the order of the columns
	var details []string
	for i, cell := range r.Cells[:min(len(r.Cells), len(c))] {
		cell = strings.Join(strings.Fields(cell), " ")
		if isName := c[i] >= fullName && c[i] <= familyName; cell != "" && !isName && len(details) < 4 {
			details = append(details, cell)
		}
		switch role := c[i]; {
		case cell == "":
			continue
		case role == id, role == login:
			// A data frame writes it as a float.
			if whole, ok := strings.CutSuffix(cell, ".0"); ok && naming.IsNumber(whole) {
				cell = whole
			}
			e.aliases = append(e.aliases, cell)
			if match := participant().FindStringSubmatch(cell); match != nil && match[0] != "Participant "+match[1] {
				e.aliases = append(e.aliases, "Participant "+match[1])
			}
		case role != unknown:
			parts = append(parts, cell)
		}
		first[c[i]] = cmp.Or(first[c[i]], cell)
	}
	e.Name, e.ID = first[fullName], cmp.Or(first[id], first[login])
	e.Details = fmt.Sprintf("%.80s", strings.Join(details, ", "))
	// Beside only one part of a name, a column "Name" is the other part.
	if e.Name == "" || slices.Contains(c, givenName) != slices.Contains(c, familyName) {
		e.Name = cmp.Or(strings.Join(parts, " "), e.ID)
	}
	return e
}

// IsAboutStudent reports whether a column holds names, ids or logins.
func (r *Roster) IsAboutStudent(column int) bool { return r.columns[column] != unknown }
