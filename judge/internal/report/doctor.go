package report

import (
	"errors"

	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// levels says what each sandbox level gives and lacks.
var levels = map[string]string{
	"namespaces": "programs cannot see or change your files, processes or network",
	"landlock":   "programs cannot read or change your files, or reach your processes or network; they can tell which files exist, and list processes",
	"none":       "only the limits hold: programs can read the answers, and do all that you can",
}

func languageStatus(l runner.LanguageCheck) string {
	switch {
	case errors.Is(l.Err, runner.ErrNotInstalled):
		return "missing"
	case l.Err != nil:
		return "broken"
	case !l.Tested:
		return "untested"
	}
	return "ok"
}

// Diagnosis prints what works on this machine.
func (p *Printer) Diagnosis(level string, d *runner.Diagnosis) {
	p.Linef("%s  %s", p.bold("sandbox"), level)
	p.paragraph("         ", levels[level])
	for _, lack := range d.Lacks {
		p.paragraph("         ", lack)
	}
	p.Linef("%s    %s\n", p.bold("cache"), d.CacheDir)
	for _, l := range d.Languages {
		status := languageStatus(l)
		colour := map[string]problem.Verdict{"ok": problem.AC, "broken": problem.WA}[status]
		start := ""
		if status == "ok" {
			start = Duration(l.Usage.CPU)
		}
		p.Linef("%s %s %8s  %s", p.tint(colour, string(column(status, 8))), column(l.ID, max(10, widthOf(l.ID))), start, l.Tool)
		if l.Err != nil {
			p.paragraph("         ", l.Err.Error())
		}
	}
}

// DiagnosisOf returns the JSON document for a diagnosis.
func DiagnosisOf(r *runner.Runner, d *runner.Diagnosis) any {
	type language struct {
		Language string  `json:"language"`
		Status   string  `json:"status"`
		Tool     string  `json:"tool"`
		CPU      float64 `json:"cpu_ms"`
		Message  string  `json:"message"`
	}
	languages := make([]language, len(d.Languages))
	for i, l := range d.Languages {
		languages[i] = language{l.ID, languageStatus(l), l.Tool, record.Milliseconds(l.Usage.CPU), ""}
		if l.Err != nil {
			languages[i].Message = l.Err.Error()
		}
	}
	return struct {
		record.Header
		Lacks     []string   `json:"lacks"`
		Cache     string     `json:"cache"`
		Languages []language `json:"languages"`
	}{record.HeaderOf(r), append([]string{}, d.Lacks...), d.CacheDir, languages}
}
