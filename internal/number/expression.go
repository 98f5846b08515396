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

// Scope gives meaning to the names and times in an expression.
type Scope struct {
	Name func(dotted string) (float64, error)
	Time func(time.Duration) (float64, error) // nil where a time makes no sense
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

// Evaluate computes arithmetic: + - * / ^, parentheses, min, max and a few functions of one number.
func Evaluate(text string, scope Scope) (float64, error) {
	if decimalComma.MatchString(text) {
		return 0, fmt.Errorf("%s has a comma, which could mean thousands or decimals; write 1_000 or 0.5", text)
	}
	var failure error
	plain := suffixed.ReplaceAllStringFunc(text, func(match string) string {
		parts := suffixed.FindStringSubmatch(match)
		x, err := scope.suffixed(parts[2])
		failure = errors.Join(failure, err)
		return parts[1] + "(" + strconv.FormatFloat(x, 'e', -1, 64) + ")"
	})
	if failure != nil {
		return 0, failure
	}
	tree, err := parser.Parse(plain)
	if err != nil {
		return 0, fmt.Errorf("%q is not a number or an expression such as 2*n", text)
	}
	return scope.evaluate(tree.Node)
}

func (s Scope) suffixed(text string) (float64, error) {
	if strings.HasSuffix(text, "%") {
		return Float(text)
	}
	t, err := Time(text)
	if err != nil {
		return 0, err
	}
	if s.Time == nil {
		return 0, fmt.Errorf("takes a number, not the time %s", text)
	}
	return s.Time(t)
}

func (s Scope) evaluate(node ast.Node) (float64, error) {
	switch node := node.(type) {
	case *ast.IntegerNode:
		return float64(node.Value), nil
	case *ast.FloatNode:
		return node.Value, nil
	case *ast.IdentifierNode, *ast.MemberNode:
		return s.Name(strings.NewReplacer("[", ".", "]", "").Replace(node.String()))
	case *ast.UnaryNode:
		return s.apply(node, node.Operator, &ast.IntegerNode{}, node.Node)
	case *ast.BinaryNode:
		return s.apply(node, node.Operator, node.Left, node.Right)
	case *ast.BuiltinNode:
		return s.apply(node, node.Name, node.Arguments...)
	case *ast.CallNode:
		return s.apply(node, node.Callee.String(), node.Arguments...)
	}
	return 0, fmt.Errorf("%s is not a number", node)
}

func (s Scope) apply(whole ast.Node, operation string, operands ...ast.Node) (result float64, err error) {
	x := make([]float64, len(operands))
	for i, operand := range operands {
		if x[i], err = s.evaluate(operand); err != nil {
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
