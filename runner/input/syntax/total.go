package syntax

import (
	"example.com/cpjudge/runner/input/model"
)

// resolveTotal only finds the kind. Which values a total runs over depends on the rest of its constraint.
func (c *compiler) resolveTotal(e *model.Expr) *model.Expr {
	of := c.resolveAll(withArguments(e, 1, "sum(a)").Args[0])[0]
	if of.Kind != model.Integer && of.Kind != model.Decimal || of.HasTotal() || model.LastOf(of) == nil {
		fail(e.At, "%s takes a number that is repeated, as in %s(a)", e.Name, e.Name)
	}
	return &model.Expr{Op: model.OpCall, Kind: of.Kind, Name: e.Name, At: e.At, Over: e.Args[0]}
}

// withTotals gives each total in a test its variable. It runs over one round of the scope of the test's other values.
func (c *compiler) withTotals(test *model.Expr, in *model.Scope) *model.Expr {
	return test.Rewrite(func(e *model.Expr) *model.Expr {
		if e.Op != model.OpCall {
			return nil
		}
		terms, within := c.resolveAll(e.Over), in
		for i, value := range terms {
			anchor := model.LastOf(value)
			terms[i], within = c.paired(value, anchor), model.CommonScope(within, anchor.Scope)
			c.checkVisible(terms[i], anchor)
		}
		operator := map[string]model.Op{"sum": model.OpAdd, "min": model.OpMin, "max": model.OpMax}[e.Name]
		return c.totalOf(operator, within, terms...)
	})
}

func (c *compiler) totalOf(operator model.Op, within *model.Scope, values ...*model.Expr) *model.Expr {
	name := "sum"
	if operator != model.OpAdd {
		name, _ = operator.Sign()
	}
	v := c.NewTotal(name+"("+values[0].String()+")", operator, values[0].Kind, within)
	for _, value := range values {
		v.AddTerm(value, model.LastOf(value))
	}
	return v.Expr()
}
