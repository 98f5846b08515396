package sim

// Plugin is an algorithm or an adversary, with values for its parameters.
type Plugin[T any] struct {
	Name   string
	Help   string
	Params any // a struct; see [Param]

	build func(*Env, any) (*T, error)
}

// Algorithm is a plug-in that builds nodes and their observer.
type Algorithm = Plugin[Protocol]

// Adversary is a plug-in that chooses graphs.
type Adversary = Plugin[Topology]

// AnyPlugin is an [Algorithm] or an [Adversary].
type AnyPlugin interface{ isPlugin() }

func (Plugin[T]) isPlugin() {}

// NewPlugin returns an [Algorithm] or an [Adversary], by what build returns.
// build is called for each run, and also to validate a sweep point.
func NewPlugin[P any, T Protocol | Topology](name, help string, defaults P, build func(*Env, P) (*T, error)) Plugin[T] {
	return Plugin[T]{name, help, defaults, func(env *Env, params any) (*T, error) {
		return build(env, params.(P))
	}}
}

// With returns the plug-in with other parameters, of the same type as its defaults.
func (p Plugin[T]) With(params any) Plugin[T] {
	p.Params = params
	return p
}

// Build calls the constructor, which lets one plug-in wrap another.
func (p Plugin[T]) Build(env *Env) (*T, error) { return p.build(env, p.Params) }

// Presetter is implemented by a pointer to parameters that have a "preset" key.
// A scenario sets that key (or a short one), calls ApplyPreset, and then sets the other keys.
type Presetter interface{ ApplyPreset() }
