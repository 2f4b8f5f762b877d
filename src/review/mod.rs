//! The server behind `grader review`: the report's pages, drawn afresh, and the decisions sent from them.
//!
//! It listens on 127.0.0.1 only. Every address starts with a token, which keeps out other users of the
//! machine, and Host and Origin are checked, which keeps out pages of other sites in the TA's browser. The
//! token is in the path because a cookie would go to every other port of 127.0.0.1 too.

mod disguise;
mod forms;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::{DefaultBodyLimit, Json, Path, Request, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};

use self::forms::Form;
use crate::digest::Digest;
use crate::report::{Desk, Page, Site};
use crate::results::{Folder, Grade};
use crate::term::Term;

/// Room for the sources of a mend.
const LARGEST_FORM: usize = 16 << 20;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src data:; connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'";

pub struct Server {
    listener: TcpListener,
    review: Arc<Review>,
}

struct Review {
    folder: Folder,
    desk: Desk,
    port: u16,
    token: String,
}

impl Server {
    /// Port 0 takes any that is free.
    pub fn bind(folder: Folder, desk: Desk, port: u16) -> Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
        listener.set_nonblocking(true)?;
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(anyhow::Error::msg)?;
        let token = format!("{:032x}", u128::from_le_bytes(random));
        let review = Review { folder, desk, port: listener.local_addr()?.port(), token };
        Ok(Server { listener, review: Arc::new(review) })
    }

    pub fn address(&self, page: Page) -> String {
        format!("http://127.0.0.1:{}/{}/{}", self.review.port, self.review.token, page.path())
    }

    /// Until the process is ended. Each decision is on disk before it is answered.
    pub fn serve(self) -> Result<()> {
        let token = &self.review.token;
        let router = Router::new()
            .route(&format!("/{token}/"), get(|review| show(review, Path(Page::Home.path()))))
            .route(&format!("/{token}/decisions"), post(decide))
            .route(&format!("/{token}/{{*path}}"), get(show))
            .layer(DefaultBodyLimit::max(LARGEST_FORM))
            .layer(middleware::from_fn_with_state(self.review.clone(), guard))
            .with_state(self.review);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            Ok(axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router).await?)
        })
    }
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

    fn page(&self, path: &str) -> Result<Response> {
        let real = self.folder.class()?;
        let disguised = self.desk.hides_names.then(|| disguise::class(&real));
        let in_full = |shown: &Grade| {
            let grade = real.grades.iter().find(|grade| grade.version == shown.version);
            let full = self.folder.in_full(grade.context("there is no such student")?)?;
            Ok(if self.desk.hides_names { disguise::grade(full) } else { full })
        };
        let term = if Site::needs_term(path) { Term::of_report(&self.folder, &real)? } else { None };
        let class = disguised.as_ref().unwrap_or(&real);
        let site = Site { class, term: term.as_ref(), desk: Some(&self.desk), in_full: &in_full };
        let Some(page) = site.pages().into_iter().find(|page| page.path() == path) else {
            return Ok((StatusCode::NOT_FOUND, "There is no such page.").into_response());
        };
        let kind = match page {
            Page::Style => "text/css; charset=utf-8",
            Page::Script => "text/javascript; charset=utf-8",
            _ => "text/html; charset=utf-8",
        };
        Ok(([(header::CONTENT_TYPE, kind)], site.render(page)?).into_response())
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

async fn decide(State(review): State<Arc<Review>>, Json(form): Json<Form>) -> Response {
    answer(StatusCode::UNPROCESSABLE_ENTITY, move || {
        form.submit(&review.folder, &review.desk)?;
        Ok(StatusCode::NO_CONTENT.into_response())
    })
    .await
}

/// Does `work` off the server's thread, since it reads files and may grade. An error gets `status`.
async fn answer(status: StatusCode, work: impl FnOnce() -> Result<Response> + Send + 'static) -> Response {
    let done = tokio::task::spawn_blocking(work).await.unwrap_or_else(|error| Err(error.into()));
    done.unwrap_or_else(|error| (status, format!("{error:#}")).into_response())
}
