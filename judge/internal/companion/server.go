package companion

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"mime"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	maxBody = 16 << 20
	// maxWaiting and maxWaitingBytes bound the problems that are received and not yet saved.
	maxWaiting, maxWaitingBytes = 1000, 16 * maxBody
	timeout                     = 10 * time.Second
)

// Ports are those that the extension posts to with no setting up.
var Ports = []int{10043, 10045, 10042, 27121, 6174, 4244, 1327}

// Server takes requests on the loopback addresses.
type Server struct {
	Port      int
	listeners []net.Listener
	queue     chan arrival
	room      *semaphore.Weighted
	refused   func(error)
}

type arrival struct {
	Task
	size int64
}

// Listen takes the first of the ports that is free; 0 stands for any.
func Listen(ports []int) (s *Server, err error) {
	if slices.Equal(ports, []int{0}) {
		ports = make([]int, 10) // the port that IPv4 offers may be taken in IPv6
	}
	for _, port := range ports {
		if s, err = listen(port); !errors.Is(err, syscall.EADDRINUSE) {
			break
		}
	}
	return s, err
}

// listen takes both addresses, as a browser may mean either by localhost.
func listen(port int) (*Server, error) {
	first, err := net.Listen("tcp4", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, err
	}
	s := &Server{
		Port: first.Addr().(*net.TCPAddr).Port, listeners: []net.Listener{first},
		queue: make(chan arrival, maxWaiting), room: semaphore.NewWeighted(maxWaitingBytes),
	}
	second, err := net.Listen("tcp6", net.JoinHostPort("::1", strconv.Itoa(s.Port)))
	if errors.Is(err, syscall.EADDRINUSE) {
		first.Close()
		return nil, err
	} else if err == nil { // a machine may have no IPv6
		s.listeners = append(s.listeners, second)
	}
	return s, nil
}

// Serve hands over each task, in the order of arrival, after answering its
// request. When ctx ends it hands over those that are waiting, and returns.
func (s *Server) Serve(ctx context.Context, received func(Task), refused func(error)) error {
	s.refused = refused
	server := &http.Server{
		Handler: http.HandlerFunc(s.handle), MaxHeaderBytes: 64 << 10, DisableGeneralOptionsHandler: true,
		ReadTimeout: timeout, WriteTimeout: timeout, ErrorLog: log.New(io.Discard, "", 0),
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	for _, listener := range s.listeners {
		go func() { stop(server.Serve(listener)) }()
	}
	for ctx.Err() == nil || len(s.queue) > 0 {
		select {
		case next := <-s.queue:
			received(next.Task)
			s.room.Release(next.size)
		case <-ctx.Done():
			server.Close()
		}
	}
	server.Close()
	return context.Cause(ctx)
}

func (s *Server) handle(w http.ResponseWriter, r *http.Request) {
	status, err := vet(r)
	if err == nil {
		status, err = s.enqueue(w, r)
	}
	if err != nil {
		s.refused(err)
		w.Header().Set("Connection", "close")
		http.Error(w, err.Error(), status)
	}
}

// vet refuses all that a web page could send. A page cannot forge Origin or
// Host, and cannot post JSON to another origin without first asking by OPTIONS.
func vet(r *http.Request) (status int, err error) {
	kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")) // a malformed one is not JSON
	for _, origin := range r.Header.Values("Origin") {
		if !strings.HasPrefix(origin, "chrome-extension://") && !strings.HasPrefix(origin, "moz-extension://") {
			return http.StatusForbidden, fmt.Errorf("it comes from the web page %.80q, not from the extension", origin)
		}
	}
	switch host := strings.ToLower((&url.URL{Host: r.Host}).Hostname()); {
	case host != "localhost" && host != "127.0.0.1" && host != "::1":
		return http.StatusForbidden, fmt.Errorf("it is meant for %.80q, not for localhost", r.Host)
	case r.Method != http.MethodPost:
		return http.StatusMethodNotAllowed, fmt.Errorf("it is a %.20s, not a POST", r.Method)
	case kind != "application/json":
		return http.StatusUnsupportedMediaType, errors.New("its content type is not application/json")
	case r.ContentLength > maxBody:
		return tooLarge()
	}
	return http.StatusOK, nil
}

func tooLarge() (int, error) {
	return http.StatusRequestEntityTooLarge, fmt.Errorf("its body is larger than the limit of %d MiB", maxBody>>20)
}

func (s *Server) enqueue(w http.ResponseWriter, r *http.Request) (status int, err error) {
	busy, size := errors.New("too many problems are waiting to be saved; send it again"), r.ContentLength
	if size < 0 {
		size = maxBody
	}
	if !s.room.TryAcquire(size) {
		return http.StatusServiceUnavailable, busy
	}
	defer func() {
		if err != nil {
			s.room.Release(size)
		}
	}()
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return tooLarge()
	} else if err != nil {
		return http.StatusBadRequest, fmt.Errorf("its body did not arrive: %w", err)
	}
	task, err := parse(body)
	if err != nil {
		return http.StatusBadRequest, err
	}
	s.room.Release(size - int64(len(body)))
	size = int64(len(body))
	select {
	case s.queue <- arrival{task, size}:
		return http.StatusOK, nil
	default:
		return http.StatusServiceUnavailable, busy
	}
}
