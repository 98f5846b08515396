package number

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"
)

// Expression is arithmetic: + - * / ^, parentheses, min, max and a few functions of one number.
type Expression struct {
	root  ast.Node
	names []string
}

var (
	// A number with a unit or a percent sign, which the expression parser does not know.
	suffixed     = regexp.MustCompile(`(^|[^\w.])(` + digits + `(?: ?%|(?: ?(?:` + unitNames + `)` + digits + `)* ?(?:` + unitNames + `)\b))`)
	decimalComma = regexp.MustCompile(`^\d+(,\d+)+(\.\d+)?\D{0,3}$`)

	functions = map[string]func(float64) float64{
		"log2": math.Log2, "log10": math.Log10, "ln": math.Log, "exp": math.Exp, "sqrt": math.Sqrt, "abs": math.Abs, "round": math.Round,
		"floor": func(x float64) float64 { return math.Floor(snap(x)) },
		"ceil":  func(x float64) float64 { return math.Ceil(snap(x)) },
	}
)

// Parse reads an expression. timeValue says what a time in it stands for, or is nil where one makes no sense.
func Parse(text string, timeValue func(time.Duration) (float64, error)) (*Expression, error) {
	if decimalComma.MatchString(text) {
		return nil, fmt.Errorf("%s has a comma, which could mean thousands or decimals; write 1_000 or 0.5", text)
	}
	var failure error
	plain := suffixed.ReplaceAllStringFunc(text, func(match string) string {
		parts := suffixed.FindStringSubmatch(match)
		x, err := suffixedValue(parts[2], timeValue)
		failure = errors.Join(failure, err)
		return parts[1] + "(" + strconv.FormatFloat(x, 'e', -1, 64) + ")"
	})
	if failure != nil {
		return nil, failure
	}
	tree, err := parser.Parse(plain)
	if err != nil {
		return nil, fmt.Errorf("%q is not a number or an expression such as 2*n", text)
	}
	e := &Expression{root: tree.Node}
	e.collectNames(e.root)
	return e, nil
}

func (e *Expression) collectNames(node ast.Node) {
	if name, ok := nameOf(node); ok {
		e.names = append(e.names, name)
	}
	_, operands := operationOf(node)
	for _, operand := range operands {
		e.collectNames(operand)
	}
}

// Names returns the names that the expression uses.
func (e *Expression) Names() []string { return e.names }

// Evaluate computes the expression, with the values that name gives.
func (e *Expression) Evaluate(name func(dotted string) (float64, error)) (float64, error) {
	return evaluate(e.root, name)
}

func suffixedValue(text string, timeValue func(time.Duration) (float64, error)) (float64, error) {
	if strings.HasSuffix(text, "%") {
		return Float(text)
	}
	t, err := Time(text)
	if err != nil {
		return 0, err
	}
	if timeValue == nil {
		return 0, fmt.Errorf("takes a number, not the time %s", text)
	}
	return timeValue(t)
}

func nameOf(node ast.Node) (name string, ok bool) {
	switch node := node.(type) {
	case *ast.IdentifierNode:
		return node.Value, true
	case *ast.MemberNode:
		return strings.NewReplacer("[", ".", "]", "").Replace(node.String()), true
	}
	return "", false
}

func operationOf(node ast.Node) (operation string, operands []ast.Node) {
	switch node := node.(type) {
	case *ast.UnaryNode:
		return node.Operator, []ast.Node{&ast.IntegerNode{}, node.Node}
	case *ast.BinaryNode:
		return node.Operator, []ast.Node{node.Left, node.Right}
	case *ast.BuiltinNode:
		return node.Name, node.Arguments
	case *ast.CallNode:
		return node.Callee.String(), node.Arguments
	}
	return "", nil
}

func evaluate(whole ast.Node, valueOf func(string) (float64, error)) (result float64, err error) {
	switch node := whole.(type) {
	case *ast.IntegerNode:
		return float64(node.Value), nil
	case *ast.FloatNode:
		return node.Value, nil
	}
	if name, ok := nameOf(whole); ok {
		return valueOf(name)
	}
	operation, operands := operationOf(whole)
	x := make([]float64, len(operands))
	for i, operand := range operands {
		if x[i], err = evaluate(operand, valueOf); err != nil {
			return 0, err
		}
	}
	switch {
	case operation == "+":
		result = x[0] + x[1]
	case operation == "-":
		result = x[0] - x[1]
	case operation == "*":
		result = x[0] * x[1]
	case operation == "/":
		result = x[0] / x[1]
	case operation == "^" || operation == "**":
		result = math.Pow(x[0], x[1])
	case operation == "min" && len(x) > 0:
		result = slices.Min(x)
	case operation == "max" && len(x) > 0:
		result = slices.Max(x)
	case functions[operation] != nil && len(x) == 1:
		result = functions[operation](x[0])
	default:
		return 0, fmt.Errorf("cannot compute %s; use + - * / ^, min, max, or %s of one number",
			whole, strings.Join(slices.Sorted(maps.Keys(functions)), ", "))
	}
	if math.IsNaN(result) || math.IsInf(result, 0) {
		return 0, fmt.Errorf("%s has no finite value", whole)
	}
	return result, nil
}
