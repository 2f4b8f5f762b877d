//! Finds the header of a roster or a gradebook, tells which site wrote it, and reads a row as a person.

use unicode_normalization::UnicodeNormalization;

pub use super::identity::squashed;
use super::identity::{Person, Site, is_number};
use super::rows::Row;
use super::worksheet::Worksheet;

pub struct Header {
    pub names: Vec<String>,
    /// For each column, what it says about the student, if anything.
    pub roles: Vec<Option<Role>>,
    pub site: Option<Site>,
    /// `None` unless the site is Moodle.
    pub worksheet: Option<Worksheet>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Name,
    GivenName,
    Surname,
    /// A username, a student number or an email.
    Key,
    SiteNumber(Site),
    Group,
}

/// How many rows from the top are searched for the header.
const HEADER_ROWS: usize = 20;
/// A header with only one known heading must be among this many rows from the top.
const LONE_HEADING_ROWS: usize = 4;
/// A Moodle worksheet has at least this many columns, in any language.
const MOODLE_COLUMNS: usize = 6;
/// How many rows are looked at to tell whether a column numbers Moodle's participants.
const SAMPLE_ROWS: usize = 4;

/// The headings that give a column each role, as `squashed` spells them.
const HEADINGS: [(Role, &str); 8] = [
    (
        Role::Name,
        "student name fullname studentname sortablename displayname vollstandigername nomcomplet nombrecompleto \
         nomecompleto volledigenaam fullstandigtnamn helanamnet",
    ),
    (Role::GivenName, "firstname first givenname givennames forename vorname prenom nombre nome voornaam"),
    (
        Role::Surname,
        "lastname last surname familyname nachname nom nomdefamille apellido apellidos cognome sobrenome achternaam",
    ),
    (
        Role::Key,
        "id sid studentid studentnumber studentno idnumber sisuserid sisloginid sisid integrationid orgdefinedid \
         username user userid login loginid netid email emailaddress mail emailadresse adressedecourriel \
         adrecaelectronica emailadres enderezodecorreo indirizzoemail enderecodeemail direcciondecorreo epostadress \
         matrikelnummer identifier rosteridentifier githubusername studentrepositoryname folder",
    ),
    (Role::SiteNumber(Site::Canvas), "canvasid canvasuserid"),
    (Role::SiteNumber(Site::Moodle), "moodleid"),
    (Role::SiteNumber(Site::Brightspace), "brightspaceid"),
    (Role::Group, "group groupname team gruppe groupe grupo grup groep gruppo grupp"),
];

impl Header {
    /// The row that has the most known headings, so that a title above it is passed over.
    pub fn find(rows: &[Row]) -> Option<(usize, Header)> {
        let candidates = rows
            .iter()
            .enumerate()
            .take(HEADER_ROWS)
            .map(|(at, row)| (at, Header::new(row, &rows[at + 1..])));
        // One known word makes a header only with nothing but titles above it. Further down, it is more
        // likely a student whose name happens to be a heading, such as Last.
        let is_header = |(at, header): &(usize, Header)| match header.known_columns() {
            0 => false,
            1 => rows[..*at].iter().all(|row| row.filled().count() == 1) && *at < LONE_HEADING_ROWS,
            _ => true,
        };
        candidates.filter(is_header).min_by_key(|(_, header)| std::cmp::Reverse(header.known_columns()))
    }

    pub fn known_columns(&self) -> usize {
        self.roles.iter().flatten().count()
    }

    /// The person in a row, or `None` if it is not a person, such as Canvas's "Points Possible" or a spreadsheet's total.
    pub fn person(&self, row: &Row) -> Option<Person> {
        if self.names.len() == 1 && self.roles != [Some(Role::Key)] {
            return person_in_list(row);
        }
        let mut person = Person::default();
        let (mut whole, mut given, mut surname) = ("", "", "");
        for (column, role) in self.roles.iter().enumerate() {
            match (role, row.get(column)) {
                (None, _) | (_, "" | "#" | "-") => {}
                (Some(Role::Name), cell) => whole = cell,
                (Some(Role::GivenName), cell) => given = cell,
                (Some(Role::Surname), cell) => surname = cell,
                (Some(Role::Group), cell) => person.group = Some(cell.to_owned()),
                (Some(Role::Key), cell) => {
                    person.keys.push(without_decimals(cell.trim_start_matches('#')).into())
                }
                (Some(Role::SiteNumber(site)), cell) => {
                    let number =
                        without_decimals(cell).trim_start_matches(|letter: char| !letter.is_ascii_digit());
                    person.keys.extend(is_number(number).then(|| site.key(number)));
                }
            }
        }
        person.name = match (given, surname) {
            ("", "") => given_name_first(whole),
            // If "Name" does not hold the given name of another column, it is the surname.
            (_, "") if !whole.contains(given) => given_name_first(&format!("{given} {whole}")),
            ("", _) | (_, "") if !whole.is_empty() => given_name_first(whole),
            _ => given_name_first(&format!("{given} {surname}")),
        };
        let is_nobody = person.keys.is_empty() && (person.name.is_none() || self.site.is_some());
        let mut known = self.names.iter().enumerate().filter(|(column, _)| self.roles[*column].is_some());
        let is_header_again = known.all(|(column, name)| row.get(column) == name);
        (!is_nobody && !is_header_again && !is_remark(row)).then_some(person)
    }

    fn new(row: &Row, below: &[Row]) -> Header {
        let names: Vec<String> = row.cells.iter().map(|cell| cell.text.nfkc().collect()).collect();
        let headings: Vec<String> = names.iter().map(|name| squashed(name)).collect();
        let role_of = |heading: &String| {
            HEADINGS
                .iter()
                .find(|(_, known)| known.split(' ').any(|known| known == heading))
                .map(|(role, _)| *role)
        };
        let mut roles: Vec<Option<Role>> = headings.iter().map(role_of).collect();
        let column = |wanted: &str| headings.iter().position(|heading| heading == wanted);
        let has = |wanted: &[&str]| wanted.iter().any(|wanted| column(wanted).is_some());
        let has_canvas_item = || {
            let number = |name: &String| Some(is_number(name.strip_suffix(')')?.rsplit_once('(')?.1));
            names.iter().any(|name| number(name) == Some(true))
        };
        let site = if let Some(at) = column("id")
            && (has(&["sisuserid", "sisloginid"])
                || has(&["student"]) && has(&["section"])
                || has_canvas_item())
        {
            roles[at] = Some(Role::SiteNumber(Site::Canvas));
            Some(Site::Canvas)
        } else if let Some(at) = column("identifier").or((names.len() >= MOODLE_COLUMNS).then_some(0))
            && participant(row.get(at)).is_none()
            && are_participants(below, at)
        {
            roles[at] = Some(Role::SiteNumber(Site::Moodle));
            Some(Site::Moodle)
        } else if has(&["orgdefinedid", "endoflineindicator"]) {
            Some(Site::Brightspace)
        } else if has(&["username"]) && names.iter().any(|name| name.contains('|')) {
            Some(Site::Blackboard)
        } else {
            None
        };
        let worksheet = (site == Some(Site::Moodle)).then(|| Worksheet::new(&names));
        Header { names, roles, site, worksheet }
    }
}

/// Reads a line of a list that has no header: `aquill`, `Quill, Ada`, `00123456 Ada Quill <aquill@example.edu>`.
pub fn person_in_list(row: &Row) -> Option<Person> {
    let mut person = Person::default();
    let mut name_parts = Vec::new();
    for cell in row.filled().flat_map(|cell| cell.split(',')) {
        let words: Vec<&str> = cell.split_whitespace().collect();
        let is_key = |word: &str| {
            word.contains(|letter: char| letter == '@' || letter.is_ascii_digit())
                || word.starts_with(['(', '<'])
                || words.len() == 1 && word.starts_with(|letter: char| letter.is_ascii_lowercase())
        };
        let (keys, name): (Vec<&str>, Vec<&str>) = words.iter().partition(|word| is_key(word));
        // "1." numbers a line, and is nobody's key.
        let keys = keys.iter().filter(|key| !key.strip_suffix('.').is_some_and(is_number));
        person.keys.extend(keys.map(|key| key.trim_matches(['(', ')', '<', '>', '#']).to_owned()));
        name_parts.extend((!name.is_empty()).then(|| name.join(" ")));
    }
    person.name = given_name_first(&name_parts.join(", "));
    (person != Person::default() && !is_remark(row)).then_some(person)
}

/// Whether a column reads "Participant 5501", "Participant 5502", with the word in the site's language.
fn are_participants(rows: &[Row], column: usize) -> bool {
    match rows.iter().take(SAMPLE_ROWS).filter_map(|row| participant(row.get(column))).collect::<Vec<_>>()[..]
    {
        [(word, number), (other_word, other_number), ..] => word == other_word && number != other_number,
        [_] => rows.len() < SAMPLE_ROWS,
        _ => false,
    }
}

/// Splits a cell such as "Participant 5501" into its word and its number. The word must be longer than
/// "Section" or "Student", since columns of those are numbered too.
fn participant(cell: &str) -> Option<(&str, &str)> {
    let (word, number) = cell.split_at(cell.find(|letter: char| letter.is_ascii_digit())?);
    (is_number(number) && word.trim().len() > "Section".len()).then_some((word, number))
}

fn given_name_first(name: &str) -> Option<String> {
    let name = name.split_once(',').map_or(name.to_owned(), |(surname, given)| format!("{given} {surname}"));
    let words: Vec<&str> = name.split(|letter: char| letter.is_whitespace() || letter.is_control()).collect();
    Some(words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
        .filter(|name| !name.is_empty())
}

/// Turns `4101.0` back into `4101`. A spreadsheet adds the decimals when it takes ids for numbers.
fn without_decimals(cell: &str) -> &str {
    let is_whole = |(number, decimals): &(&str, &str)| is_number(number) && matches!(*decimals, "0" | "00");
    cell.split_once(['.', ',']).filter(is_whole).map_or(cell, |(number, _)| number)
}

fn is_remark(row: &Row) -> bool {
    let first = row.filled().next().unwrap_or_default();
    let word = first.split(':').next().unwrap_or_default().to_lowercase();
    !row.filled().any(|cell| cell.contains(char::is_alphanumeric))
        || first.starts_with("```")
        || first.starts_with("# ")
        || first.starts_with("sep=")
        || matches!(word.as_str(), "total" | "totals" | "average" | "points possible")
}
