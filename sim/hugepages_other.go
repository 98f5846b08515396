//go:build !linux

package sim

func preferHugePages[T any]([]T) {}
