package scenario

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// Limits on a scenario file, set above real use.
const (
	maxFileBytes = 4 << 20
	maxValues    = 1_000_000 // after aliases are expanded
	maxDepth     = 32
)

var yamlErrorLine = regexp.MustCompile(`^yaml: line (\d+): `)

// parseYAML reads one document into values. It refuses what the library lets
// through: repeated keys, a second document, alias cycles and alias bombs.
func parseYAML(text []byte, origin place, found *problems) *value {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	var documents []*yaml.Node
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			reportSyntax(err, text, origin, found)
			return nil
		}
		if root := document.Content[0]; root.ShortTag() != "!!null" {
			documents = append(documents, root)
		}
	}
	if len(documents) == 0 {
		return &value{at: origin}
	}
	reader := treeReader{origin: origin, found: found}
	if len(documents) > 1 {
		found.add(reader.place(documents[1]), "", "a second document begins here; a file holds one scenario")
	}
	if excess := firstExcess(documents[0], 0, new(int)); excess != nil {
		found.add(reader.place(excess), "", "with aliases expanded, the scenario is above the limit of %d values or %d levels", maxValues, maxDepth)
		return nil
	}
	return reader.read(documents[0])
}

// firstExcess returns the value at which the expanded tree passes a limit. It allocates nothing, so a bomb costs no memory.
func firstExcess(node *yaml.Node, depth int, count *int) *yaml.Node {
	if *count++; *count > maxValues || depth > maxDepth {
		return node
	}
	if node.Kind == yaml.AliasNode {
		return firstExcess(node.Alias, depth+1, count)
	}
	for _, child := range node.Content {
		if excess := firstExcess(child, depth+1, count); excess != nil {
			return excess
		}
	}
	return nil
}

var tabIndent = regexp.MustCompile(`(?m)^ *\t+[ \t]*[^#\s]`)

func reportSyntax(err error, text []byte, at place, found *problems) {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if match := yamlErrorLine.FindStringSubmatch(err.Error()); match != nil {
		at.line, _ = strconv.Atoi(match[1])
		at.column, message = 1, err.Error()[len(match[0]):]
	}
	if tab := tabIndent.FindIndex(text); tab != nil {
		at.line, at.column = 1+bytes.Count(text[:tab[0]], []byte("\n")), 1
		message = "this line is indented with a tab; use spaces"
	}
	if space := bytes.Index(text, []byte(":\u00a0")); space >= 0 {
		at.line, message = 1+bytes.Count(text[:space], []byte("\n")), "a no-break space follows a colon here; type an ordinary one"
	}
	found.add(at, "", "not valid YAML: %s", message)
}

type treeReader struct {
	origin place
	found  *problems
}

func (r *treeReader) place(node *yaml.Node) place {
	at := r.origin
	at.line, at.column = node.Line, node.Column
	return at
}

func (r *treeReader) read(node *yaml.Node) *value {
	v := &value{at: r.place(node)}
	switch {
	case node.ShortTag() == "!!null":
	case node.Kind == yaml.AliasNode:
		return r.read(node.Alias)
	case node.Kind == yaml.ScalarNode:
		v.shape, v.text = scalar, strings.TrimSpace(node.Value)
	case node.Kind == yaml.SequenceNode:
		v.shape = list
		for _, item := range node.Content {
			v.items = append(v.items, r.read(item))
		}
	default:
		r.readBlock(v, node)
	}
	return v
}

func (r *treeReader) readBlock(v *value, node *yaml.Node) {
	v.shape = block
	first := map[string]*value{}
	var merged []*value
	for i := 0; i < len(node.Content); i += 2 {
		key, item := r.read(node.Content[i]), r.read(node.Content[i+1])
		switch {
		case node.Content[i].ShortTag() == "!!merge" && item.shape == list:
			merged = append(merged, item.items...)
		case node.Content[i].ShortTag() == "!!merge":
			merged = append(merged, item)
		case key.shape != scalar:
			r.found.add(key.at, "", "a key must be a word, not %v", key.shape)
		case first[key.text] != nil:
			r.found.add(key.at, key.text, "is given twice; the first is on line %d", first[key.text].at.line)
		default:
			first[key.text] = key
			v.keys, v.items = append(v.keys, key), append(v.items, item)
		}
	}
	for _, other := range merged {
		if other.shape != block {
			r.found.add(other.at, "<<", "merges blocks of keys, not %v", other.shape)
		}
		for i, key := range other.keys {
			if first[key.text] == nil {
				first[key.text] = key
				v.keys, v.items = append(v.keys, key), append(v.items, other.items[i])
			}
		}
	}
}
