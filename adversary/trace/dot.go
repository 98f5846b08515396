package trace

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"
)

func readDOT(text io.Reader, b *builder) error {
	b.trace.Reading = "DOT"
	file, err := dot.Parse(text)
	if err != nil {
		return fmt.Errorf("not valid DOT: %w", err)
	}
	if len(file.Graphs) != 1 {
		return errors.New("the file must hold one graph")
	}
	_, err = b.addStatements(file.Graphs[0].Stmts)
	return err
}

// addStatements returns the nodes that the statements name, since an edge to a subgraph joins them all.
func (b *builder) addStatements(statements []ast.Stmt) (nodes []string, err error) {
	for _, statement := range statements {
		var from ast.Vertex
		var chain *ast.Edge
		switch s := statement.(type) {
		case *ast.NodeStmt:
			from = s.Node
		case *ast.Subgraph:
			from = s
		case *ast.EdgeStmt:
			from, chain = s.From, s.To
		default:
			continue
		}
		us, err := b.addVertex(from)
		for nodes = append(nodes, us...); err == nil && chain != nil; chain = chain.To {
			var vs []string
			vs, err = b.addVertex(chain.Vertex)
			for i := 0; err == nil && i < len(us)*len(vs); i++ {
				err = b.addNamedEdge(us[i/len(vs)], vs[i%len(vs)])
			}
			nodes, us = append(nodes, vs...), vs
		}
		if err != nil {
			return nil, err
		}
	}
	return nodes, nil
}

var dotEscapes = strings.NewReplacer(`\"`, `"`, `\\`, `\`)

func (b *builder) addVertex(vertex ast.Vertex) ([]string, error) {
	if subgraph, ok := vertex.(*ast.Subgraph); ok {
		return b.addStatements(subgraph.Stmts)
	}
	label := vertex.(*ast.Node).ID
	if len(label) >= 2 && label[0] == '"' {
		label = dotEscapes.Replace(label[1 : len(label)-1])
	}
	_, err := b.labels.add([]byte(label))
	return []string{label}, err
}
