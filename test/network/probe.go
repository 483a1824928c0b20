package network

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// probeTimeout is short because a proxy drops what it has no rule for yet, and callers of Probe try again.
const probeTimeout = 500 * time.Millisecond

// errNoPod means that a connection got through to an address that is silenced, or that is no pod's.
var errNoPod = errors.New("no pod has the address")

// Target is one port of a Service. The zero port name and family mean the Service's first.
type Target struct {
	service  *corev1.Service
	port     string
	family   corev1.IPFamily
	nodePort bool
}

// ClusterIP targets the cluster IP of a stored Service, called from the node itself.
func ClusterIP(service *corev1.Service) Target { return Target{service: service.DeepCopy()} }

// NodePort targets the node port of a stored Service, called on the node's address from outside the node.
func NodePort(service *corev1.Service) Target {
	return Target{service: service.DeepCopy(), nodePort: true}
}

// Port chooses the named port, and with it TCP or UDP.
func (t Target) Port(name string) Target {
	t.port = name
	return t
}

// Family chooses IPv4 or IPv6.
func (t Target) Family(family corev1.IPFamily) Target {
	t.family = family
	return t
}

// String names the Service, and whatever else was chosen.
func (t Target) String() string {
	address := "cluster IP"
	if t.nodePort {
		address = "node port"
	}
	return strings.Join(strings.Fields(fmt.Sprintln(t.service.Name+"'s", t.family, t.port, address)), " ")
}

func (t Target) resolve(node *Node) (netip.AddrPort, corev1.Protocol, error) {
	spec := &t.service.Spec
	port := slices.IndexFunc(spec.Ports, func(p corev1.ServicePort) bool { return t.port == "" || p.Name == t.port })
	family := slices.IndexFunc(spec.IPFamilies, func(f corev1.IPFamily) bool { return t.family == "" || f == t.family })
	if port < 0 || family < 0 || family >= len(spec.ClusterIPs) {
		return netip.AddrPort{}, "", fmt.Errorf("the Service %s has no port %q with a cluster IP of family %q", t.service.Name, t.port, t.family)
	}
	address, err := netip.ParseAddr(spec.ClusterIPs[family])
	number := spec.Ports[port].Port
	if t.nodePort {
		address, number = node.IPv4, spec.Ports[port].NodePort
		if spec.IPFamilies[family] == corev1.IPv6Protocol {
			address = node.IPv6
		}
	}
	return netip.AddrPortFrom(address, uint16(number)), spec.Ports[port].Protocol, err
}

// Landings counts connections by the pod address that answered.
type Landings map[string]int

// Addresses returns the pod addresses that answered, sorted.
func (l Landings) Addresses() []string { return slices.Sorted(maps.Keys(l)) }

// Probe makes count new connections, one after another, and stops at the first that fails or takes half a second.
// The proxy picks at random: 20 connections for each pod miss a given pod about once in 500 million probes.
func (node *Node) Probe(ctx context.Context, target Target, count int) (Landings, error) {
	landings := Landings{}
	for range count {
		pod, err := node.Call(ctx, target, probeTimeout)
		if err != nil {
			return landings, err
		}
		landings[pod]++
	}
	return landings, nil
}

// Call makes one new connection, and returns the address of the pod that answered.
func (node *Node) Call(ctx context.Context, target Target, timeout time.Duration) (pod string, err error) {
	deadline := time.Now().Add(timeout)
	conn, err := node.dial(ctx, target, deadline)
	if err == nil {
		defer conn.Close()
		pod, err = ask(conn, deadline)
	}
	if err != nil {
		return "", fmt.Errorf("calling %s from %s: %w", target, node, err)
	}
	return pod, nil
}

func (node *Node) dial(ctx context.Context, target Target, deadline time.Time) (net.Conn, error) {
	address, protocol, err := target.resolve(node)
	if err != nil {
		return nil, err
	}
	transport, dialer := "tcp", net.Dialer{Deadline: deadline, KeepAlive: -1}
	if protocol == corev1.ProtocolUDP {
		transport, dialer.LocalAddr = "udp", &net.UDPAddr{Port: nextUDPPort()}
	}
	if target.nodePort {
		return dialer.DialContext(ctx, transport, address.String())
	}
	leave, err := enter(node.namespace, node.network.home)
	if err != nil {
		return nil, err
	}
	// Leave as soon as the socket exists: waiting while locked to a thread costs far more.
	dialer.Control = func(string, string, syscall.RawConn) error { return leave() }
	conn, err := dialer.DialContext(ctx, transport, address.String())
	if err != nil {
		return nil, errors.Join(err, leave())
	}
	return conn, nil
}

var udpCount atomic.Uint32

// nextUDPPort takes source ports in turn. A random one would now and then match
// an earlier query's conntrack entry, and go wherever that query went.
func nextUDPPort() int { return 10000 + int(udpCount.Add(1)%50000) }

func ask(conn net.Conn, deadline time.Time) (string, error) {
	err := conn.SetDeadline(deadline)
	if tcp, isTCP := conn.(*net.TCPConn); isTCP {
		err = errors.Join(err, tcp.SetLinger(0)) // close with a reset, which leaves nothing in TIME_WAIT
	} else if err == nil {
		_, err = conn.Write([]byte("?"))
	}
	if err != nil {
		return "", err
	}
	answer := make([]byte, 64)
	size, err := conn.Read(answer)
	if size == 0 && (err == nil || errors.Is(err, io.EOF)) {
		err = errNoPod
	}
	return string(answer[:size]), err
}
