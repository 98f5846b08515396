package sim

import (
	"io"
	"sync"
)

// File is the type of a parameter that names an input file. Whoever builds the
// Config supplies Open. All runs of a batch share one *File.
type File struct {
	Name string
	Open func() (io.ReadCloser, error)

	parsed sync.Map
}

// ParseFile returns what parse makes of the file. It parses once for each
// comparable value of options, so callers must not change the result.
func ParseFile[T any](file *File, options any, parse func(io.Reader) (T, error)) (T, error) {
	once, _ := file.parsed.LoadOrStore(options, sync.OnceValues(func() (T, error) {
		reader, err := file.Open()
		if err != nil {
			var none T
			return none, err
		}
		defer reader.Close()
		return parse(reader)
	}))
	return once.(func() (T, error))()
}

// Labeller is implemented by the parameters of an adversary whose file names the nodes.
type Labeller interface {
	// Labels returns the nodes' labels in index order, or nil when no file is set.
	Labels() ([]string, error)
}
