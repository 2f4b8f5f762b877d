//! The server behind `grader review`: the report's pages, drawn afresh, and the decisions sent from them.
//!
//! It listens on 127.0.0.1 only. Every address starts with a token, which keeps out other users of the
//! machine, and Host and Origin are checked, which keeps out pages of other sites in the TA's browser. The
//! token is in the path because a cookie would go to every other port of 127.0.0.1 too.

mod disguise;
mod forms;
mod mending;
mod names;
mod publisher;
mod receipt;
mod sitting;

use std::future::poll_fn;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::Poll;
use std::thread::JoinHandle;

use anyhow::{Context, Result, bail};
use axum::Router;
use axum::extract::{DefaultBodyLimit, Json, Path, Request, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use tokio::signal::unix::{SignalKind, signal};

use self::forms::{Form, Outdated};
use self::sitting::Sitting;
use crate::digest::Digest;
use crate::report::{self, Desk, Page};
use crate::results::Folder;

/// Room for the sources of a mend.
const LARGEST_FORM: usize = 16 << 20;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src data:; connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'";

/// Below the ports that systems hand out by themselves.
const USUAL_PORTS: std::ops::Range<u16> = 20_000..30_000;

pub struct Server {
    listener: TcpListener,
    review: Arc<Review>,
    publisher: JoinHandle<()>,
}

struct Review {
    folder: Folder,
    sitting: Mutex<Sitting>,
    /// Tells the publisher that the report's files are behind.
    changed: Sender<()>,
    port: u16,
    token: String,
}

impl Server {
    /// Port 0 takes any that is free.
    pub fn bind(folder: Folder, desk: Desk, port: Option<u16>) -> Result<Server> {
        let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match port {
            Some(port) => listen(port)
                .with_context(|| format!("cannot listen on port {port}; choose another with --port")),
            None => listen(usual_port(&folder)).or_else(|_| listen(0)).context("cannot listen on any port"),
        }?;
        listener.set_nonblocking(true)?;
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(anyhow::Error::msg)?;
        let token = format!("{:032x}", u128::from_le_bytes(random));
        let (changed, publisher) = publisher::start(folder.clone());
        let sitting = Mutex::new(Sitting::new(folder.clone(), desk));
        let review = Review { folder, sitting, changed, port: listener.local_addr()?.port(), token };
        Ok(Server { listener, review: Arc::new(review), publisher })
    }

    pub fn address(&self, page: Page) -> String {
        format!("http://127.0.0.1:{}/{}/{}", self.review.port, self.review.token, page.path())
    }

    /// Until Ctrl-C. Each decision is on disk before it is answered, and in the report before this ends.
    /// `when_ready` is called once Ctrl-C would end it in that good order.
    pub fn serve(self, when_ready: impl FnOnce() -> std::io::Result<()>) -> Result<()> {
        let token = &self.review.token;
        let router = Router::new()
            .route(&format!("/{token}/"), get(|review| show(review, Path(Page::Home.path()))))
            .route(&format!("/{token}/decisions"), post(decide_and_publish))
            .route(&format!("/{token}/decide"), post(decide))
            .route(&format!("/{token}/{{*path}}"), get(show))
            .layer(DefaultBodyLimit::max(LARGEST_FORM))
            .layer(middleware::from_fn_with_state(self.review.clone(), guard))
            .with_state(self.review);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let kinds = [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::hangup()];
            let mut stops = kinds.map(signal).into_iter().collect::<Result<Vec<_>, _>>()?;
            when_ready()?;
            tokio::spawn(
                axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router).into_future(),
            );
            let mut is_stopped = |context: &mut std::task::Context| {
                stops.iter_mut().any(|it| it.poll_recv(context).is_ready())
            };
            poll_fn(|context| if is_stopped(context) { Poll::Ready(()) } else { Poll::Pending }).await;
            anyhow::Ok(())
        })?;
        // With it goes the last sender, which tells the publisher to finish.
        drop(runtime);
        self.publisher.join().ok().context("the report could not be brought up to date")
    }
}

/// A browser keeps unsaved text by the port, so a folder is served on the same one each time.
fn usual_port(folder: &Folder) -> u16 {
    let [a, b, ..] = Digest::of(&folder.path().canonicalize().unwrap_or_default().to_string_lossy()).0;
    USUAL_PORTS.start + u16::from_le_bytes([a, b]) % (USUAL_PORTS.end - USUAL_PORTS.start)
}

impl Review {
    fn refusal(&self, request: &Request) -> Option<&'static str> {
        let value = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let host = value(header::HOST).unwrap_or_default();
        if !["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{}", self.port)) {
            return Some("This server answers only to 127.0.0.1 and localhost.");
        }
        let is_own = match value(header::ORIGIN) {
            Some(origin) => origin == format!("http://{host}"),
            None => request.method() == Method::GET || request.method() == Method::HEAD,
        };
        if !is_own {
            return Some("Decisions are taken only from this server's own pages.");
        }
        // Digests are compared, so that the time taken tells nothing of the token.
        let token = request.uri().path().split('/').nth(1).unwrap_or_default();
        (Digest::of(&token) != Digest::of(&self.token))
            .then_some("Open the address that `grader review` printed.")
    }

    /// One request at a time, so that no decision is made on a class that another is changing.
    fn at_desk<T>(&self, work: impl FnOnce(&mut Sitting) -> Result<T>) -> Result<T> {
        let mut sitting = self.sitting.lock().unwrap_or_else(PoisonError::into_inner);
        if sitting.follow_mends()? {
            self.changed.send(())?;
        }
        work(&mut sitting)
    }

    fn page(&self, path: &str) -> Result<Response> {
        let Some(page) = self.at_desk(|sitting| sitting.view()?.page(path))? else {
            return Ok((StatusCode::NOT_FOUND, "There is no such page.").into_response());
        };
        let kind = match path.rsplit('.').next() {
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            _ => "text/html; charset=utf-8",
        };
        Ok(([(header::CONTENT_TYPE, kind)], page).into_response())
    }
}

async fn guard(State(review): State<Arc<Review>>, request: Request, next: Next) -> Response {
    let mut response = match review.refusal(&request) {
        Some(why) => (StatusCode::FORBIDDEN, why).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn show(State(review): State<Arc<Review>>, Path(path): Path<String>) -> Response {
    answer(StatusCode::INTERNAL_SERVER_ERROR, move || review.page(&path)).await
}

/// For the pages, which must not wait for the report's files.
async fn decide(State(review): State<Arc<Review>>, Json(form): Json<Form>) -> Response {
    answer(StatusCode::UNPROCESSABLE_ENTITY, move || match review.at_desk(|sitting| form.submit(sitting)) {
        Err(error) if error.is::<Outdated>() => Ok(StatusCode::CONFLICT.into_response()),
        receipt => {
            let receipt = receipt?;
            review.changed.send(())?;
            Ok(Json(receipt).into_response())
        }
    })
    .await
}

/// For scripts, which may read `results.json` as soon as they have the answer.
async fn decide_and_publish(State(review): State<Arc<Review>>, Json(form): Json<Form>) -> Response {
    answer(StatusCode::UNPROCESSABLE_ENTITY, move || {
        if let Some(question) = review.at_desk(|sitting| form.submit(sitting))?.question() {
            bail!("Not saved. {question} Send it again with `confirmed`.");
        }
        report::publish_decided(&review.folder)?;
        Ok(StatusCode::NO_CONTENT.into_response())
    })
    .await
}

/// Does `work` off the server's thread, since it reads files and may grade. An error gets `status`.
async fn answer(status: StatusCode, work: impl FnOnce() -> Result<Response> + Send + 'static) -> Response {
    let done = tokio::task::spawn_blocking(work).await.unwrap_or_else(|error| Err(error.into()));
    done.unwrap_or_else(|error| (status, format!("{error:#}")).into_response())
}
