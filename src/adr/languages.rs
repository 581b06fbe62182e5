//! The table of words, one entry for each human language.
//!
//! Spellings are separated by `|`, and archdoc writes the first. Status words after `;` are read but never written.

use crate::adr::Status::{self, Accepted, Deprecated, Draft, Other, Proposed, Rejected, Superseded};
use crate::adr::vocabulary::Key;

#[derive(Debug)]
pub struct Language {
    pub name: &'static str,
    pub keys: &'static [(Key, &'static str)],
    pub statuses: &'static [(Status, &'static str)],
    /// Separated by spaces. Empty where dates are written in digits, or the names are another language's.
    pub months: &'static str,
}

pub const ENGLISH: &Language = &LANGUAGES[0];

impl Language {
    pub fn name_of(&self, key: Key) -> &'static str {
        first_spelling(self.keys, key).or_else(|| first_spelling(ENGLISH.keys, key)).unwrap_or_default()
    }

    pub fn word_for(&self, status: Status) -> &'static str {
        first_spelling(self.statuses, status).unwrap_or(status.name())
    }
}

fn first_spelling<T: PartialEq>(table: &[(T, &'static str)], wanted: T) -> Option<&'static str> {
    table.iter().find(|(meaning, _)| *meaning == wanted)?.1.split(['|', ';']).next()
}

/// Where two languages share a word, it counts as the earlier one's.
#[rustfmt::skip]
pub const LANGUAGES: &[Language] = &[
    Language {
        name: "English",
        keys: &[
            (Key::Status, "Status|State|ADR status|Decision status|Current status|Status of this decision|\
                 Status history"),
            (Key::Date, "Date|Decision date|Date of decision|Date decided|Decided|Decided on|Decided at|Date accepted|\
                 Accepted on|Accepted date|Date approved|Approved on|Approval date|ADR date"),
            (Key::Created, "Created|Date started|Date documented|Date submitted|Proposed|\
                 Created on|Created at|Date created|Creation date|Created date|Date proposed|\
                 Proposed on|Proposed date|Proposal date|Start date|Published|Written|Submitted|\
                 Effective date"),
            (Key::Changelog, "Changelog|Change log|History|Revision history|Release history|Revisions|Dates"),
            (Key::Updated, "Updated|Date revised|Revised|\
                 Last updated|Last update|Updated on|Updated at|Date updated|Modified|Last modified|\
                 Last revised"),
            (Key::Title, "Title"), (Key::Number, "Number|ID|ADR|ADR ID|ADR number|Nav order|Sidebar position"),
            (Key::Governs, "Governs"), (Key::Links, "Links|Related ADR|Related decisions|Related ADRs|Related records"),
            (Key::Supersedes, "Supersedes|Supercedes|Superseeds|Replaces|Obsoletes|This ADR supersedes|\
                 This decision supersedes|This record supersedes|This supersedes"),
            (Key::SupersededBy, "Superseded by|Superceded by|Superseeded by|SupersededBy|Replaced by|Obsoleted by"),
            (Key::Relates, "Amends|Amended by|Supplements|Supplemented by|\
                 Extends|Extended by|Refines|Refined by|Clarifies|Clarified by|Updates|\
                 Updated by|Depends on|Relates to|Related to|Related|Deprecates|Deprecated by"),
            (Key::Metadata, "Metadata|Meta|Author|Authors|Deciders|Decision makers|Owner|Owners|Reviewers|Approvers|\
                 Participants|Stakeholders|Tags|Contents|Table of contents"),
            (Key::Context, "Context|Context and problem statement|Problem|Problem statement|Background"),
            (Key::Decision, "Decision|Decisions|Decision outcome"), (Key::Consequences, "Consequences"),
        ],
        statuses: &[
            (Proposed, "Proposed;In consideration|Being discussed|Discussing|\
                 Proposal|Proposing|Pending|In review|Under review|Review|In discussion|\
                 Under discussion|Under consideration|RFC|Open|Submitted|Pending approval|Awaiting approval"),
            (Accepted, "Accepted|Approved|Adopted|Decided|Agreed;Accept|Implementable|Implemented|Partially implemented|\
                 Partly implemented|Active|Done|Final|Finalized|Complete|Completed|Ratified|Confirmed|\
                 In effect|In use"),
            (Rejected, "Rejected|Declined;Withdrawn|Abandoned|Denied|Refused|Cancelled|Canceled|Dismissed|Discarded"),
            (Deprecated, "Deprecated;Obsolete|Retired|Outdated|Depreciated|Reverted|Revoked"),
            (Superseded, "Superseded;Superceded|Superseeded|Replaced|Obsoleted"),
            (Draft, "Draft;Drafting|Drafted|WIP|Work in progress"),
            (Other, "On hold;Living|Stagnant|Deferred|Postponed|Paused|Parked|Amended|In progress|Experimental"),
        ],
        months: "January February March April May June July August September October November December",
    },
    Language {
        name: "German",
        keys: &[
            (Key::Status, "Status|Zustand|Entscheidungsstatus"),
            (Key::Date, "Datum|Entscheidungsdatum|Entschieden am"), (Key::Created, "Erstellt|Erstellt am"),
            (Key::Updated, "Stand|Aktualisiert"), (Key::Title, "Titel"), (Key::Supersedes, "Ersetzt"),
            (Key::SupersededBy, "Ersetzt durch|Abgelöst durch|Überholt durch"),
            (Key::Metadata, "Autor|Autoren|Entscheider|Beteiligte"),
            (Key::Context, "Kontext|Kontext und Problemstellung"), (Key::Decision, "Entscheidung"),
            (Key::Consequences, "Konsequenzen"),
        ],
        statuses: &[
            (Proposed, "Vorgeschlagen;Vorschlag|Offen|In Diskussion"),
            (Accepted, "Akzeptiert|Angenommen|Beschlossen|Entschieden|Genehmigt;Umgesetzt|Aktiv|Freigegeben|Gültig"),
            (Rejected, "Abgelehnt|Verworfen"), (Deprecated, "Veraltet"), (Superseded, "Ersetzt|Abgelöst|Überholt"),
            (Draft, "Entwurf"),
        ],
        months: "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
    },
    Language {
        name: "French",
        keys: &[
            (Key::Status, "Statut|État|Statuts"), (Key::Date, "Date|Date de décision|Date de la décision"),
            (Key::Created, "Date de création|Créé le"), (Key::Changelog, "Historique"),
            (Key::Updated, "Mise à jour|Dernière mise à jour"), (Key::Title, "Titre"), (Key::Links, "Liens"),
            (Key::Supersedes, "Remplace"),
            (Key::Relates, "Amende|Amendé par|Amendée par|Complète|Complété par"), (Key::SupersededBy, "Remplacé par|Remplacée par"),
            (Key::Metadata, "Auteur|Auteurs|Décideurs"), (Key::Context, "Contexte"), (Key::Decision, "Décision"),
            (Key::Consequences, "Conséquences"),
        ],
        statuses: &[
            (Proposed, "Proposé|Proposée;Proposition|En discussion|En attente"),
            (Accepted, "Accepté|Acceptée|Adopté|Adoptée|Approuvé|Approuvée|Validé|Validée;Décidé|Acté|Actif|\
                 Implémenté|Implémentée"),
            (Rejected, "Rejeté|Rejetée|Refusé|Refusée;Abandonné|Abandonnée"), (Deprecated, "Déprécié|Dépréciée"),
            (Superseded, "Remplacé|Remplacée"), (Draft, "Brouillon"),
        ],
        months: "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    },
    Language {
        name: "Spanish",
        keys: &[
            (Key::Status, "Estado|Estatus"), (Key::Date, "Fecha|Fecha de decisión"),
            (Key::Created, "Fecha de creación"), (Key::Title, "Título"), (Key::Links, "Enlaces"),
            (Key::Supersedes, "Reemplaza a|Reemplaza|Sustituye a"),
            (Key::SupersededBy, "Reemplazado por|Reemplazada por|Sustituido por|Sustituida por"),
            (Key::Metadata, "Autores|Decisores"), (Key::Context, "Contexto"), (Key::Decision, "Decisión"),
            (Key::Consequences, "Consecuencias"),
        ],
        statuses: &[
            (Proposed, "Propuesto|Propuesta;Pendiente"),
            (Accepted, "Aceptado|Aceptada|Aprobado|Aprobada;Implementado|Implementada|Vigente"),
            (Rejected, "Rechazado|Rechazada;Descartado|Descartada"),
            (Deprecated, "Obsoleto|Obsoleta|Deprecado|Deprecada"),
            (Superseded, "Reemplazado|Reemplazada|Sustituido|Sustituida;Superado|Superada"), (Draft, "Borrador"),
        ],
        months: "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    },
    Language {
        name: "Portuguese",
        keys: &[
            (Key::Status, "Status|Situação"), (Key::Date, "Data|Data da decisão"), (Key::Supersedes, "Substitui"),
            (Key::SupersededBy, "Substituído por|Substituída por"), (Key::Decision, "Decisão"),
            (Key::Consequences, "Consequências"),
        ],
        statuses: &[
            (Proposed, "Proposto|Proposta"), (Accepted, "Aceito|Aceita|Aceite|Aprovado|Aprovada"),
            (Rejected, "Rejeitado|Rejeitada"), (Deprecated, "Descontinuado|Descontinuada|Depreciado|Depreciada"),
            (Superseded, "Substituído|Substituída"), (Draft, "Rascunho"),
        ],
        months: "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    },
    Language {
        name: "Italian",
        keys: &[
            (Key::Status, "Stato"), (Key::Date, "Data"), (Key::Title, "Titolo"), (Key::Supersedes, "Sostituisce"),
            (Key::SupersededBy, "Sostituito da|Sostituita da"), (Key::Context, "Contesto"),
            (Key::Decision, "Decisione"), (Key::Consequences, "Conseguenze"),
        ],
        statuses: &[
            (Proposed, "Proposto"), (Accepted, "Accettato|Accettata|Approvato|Approvata"),
            (Rejected, "Rifiutato|Rifiutata|Respinto|Respinta"), (Deprecated, "Deprecato|Deprecata"),
            (Superseded, "Sostituito|Sostituita;Superato|Superata"), (Draft, "Bozza"),
        ],
        months: "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    },
    Language {
        name: "Dutch",
        keys: &[
            (Key::Status, "Status"), (Key::Date, "Datum"), (Key::Supersedes, "Vervangt"),
            (Key::SupersededBy, "Vervangen door"), (Key::Decision, "Besluit|Beslissing"),
            (Key::Consequences, "Gevolgen|Consequenties"),
        ],
        statuses: &[
            (Proposed, "Voorgesteld;Voorstel"), (Accepted, "Geaccepteerd|Aanvaard|Goedgekeurd|Aangenomen|Besloten"),
            (Rejected, "Afgewezen|Verworpen"), (Deprecated, "Verouderd"), (Superseded, "Vervangen"),
            (Draft, "Concept"),
        ],
        months: "januari februari maart april mei juni juli augustus september oktober november december",
    },
    Language {
        name: "Swedish",
        keys: &[
            (Key::Status, "Status"), (Key::Date, "Datum"), (Key::Supersedes, "Ersätter"),
            (Key::SupersededBy, "Ersatt av"), (Key::Decision, "Beslut"), (Key::Consequences, "Konsekvenser"),
        ],
        statuses: &[
            (Proposed, "Föreslagen;Förslag"), (Accepted, "Accepterad|Godkänd|Beslutad|Antagen"),
            (Rejected, "Avvisad|Avslagen"), (Deprecated, "Föråldrad"), (Superseded, "Ersatt"), (Draft, "Utkast"),
        ],
        months: "",
    },
    Language {
        name: "Norwegian and Danish",
        keys: &[
            (Key::Status, "Status"), (Key::Date, "Dato"), (Key::Supersedes, "Erstatter"),
            (Key::SupersededBy, "Erstattet av|Erstattet af"), (Key::Context, "Kontekst"),
            (Key::Decision, "Beslutning"),
        ],
        statuses: &[
            (Proposed, "Foreslått|Foreslået"),
            (Accepted, "Godkjent|Akseptert|Vedtatt|Besluttet|Godkendt|Accepteret|Vedtaget"),
            (Rejected, "Avvist|Afvist"), (Deprecated, "Utdatert|Forældet"), (Superseded, "Erstattet"),
            (Draft, "Udkast"),
        ],
        months: "",
    },
    Language {
        name: "Polish",
        keys: &[
            (Key::Status, "Status|Stan"), (Key::Date, "Data"), (Key::Title, "Tytuł"), (Key::Supersedes, "Zastępuje"),
            (Key::SupersededBy, "Zastąpiony przez|Zastąpiona przez"), (Key::Decision, "Decyzja"),
            (Key::Consequences, "Konsekwencje"),
        ],
        statuses: &[
            (Proposed, "Proponowany|Proponowana|Zaproponowany|Zaproponowana"),
            (Accepted, "Zaakceptowany|Zaakceptowana|Zaakceptowane|Zaakceptowano|Przyjęty|Przyjęta"),
            (Rejected, "Odrzucony|Odrzucona"), (Deprecated, "Przestarzały|Przestarzała"),
            (Superseded, "Zastąpiony|Zastąpiona"), (Draft, "Szkic"),
        ],
        months: "stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia",
    },
    Language {
        name: "Russian",
        keys: &[
            (Key::Status, "Статус|Состояние"), (Key::Date, "Дата|Дата решения"), (Key::Supersedes, "Заменяет"),
            (Key::SupersededBy, "Заменено на|Заменён на"), (Key::Context, "Контекст"), (Key::Decision, "Решение"),
            (Key::Consequences, "Последствия"),
        ],
        statuses: &[
            (Proposed, "Предложено|Предложен|Предложена;На рассмотрении"),
            (Accepted, "Принято|Принят|Принята|Утверждено|Утверждён|Одобрено;Реализовано"),
            (Rejected, "Отклонено|Отклонён|Отклонена"), (Deprecated, "Устарело|Устарел|Устарела"),
            (Superseded, "Заменено|Заменён|Заменена"), (Draft, "Черновик"),
        ],
        months: "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
    },
    Language {
        name: "Japanese",
        keys: &[
            (Key::Status, "ステータス|状態|状況"), (Key::Date, "日付|決定日|日時|承認日"), (Key::Created, "作成日|提案日|起票日"),
            (Key::Updated, "更新日|最終更新日"), (Key::Title, "タイトル"), (Key::Supersedes, "置換対象"), (Key::SupersededBy, "置換先"),
            (Key::Context, "コンテキスト|背景"), (Key::Decision, "決定|決定事項"), (Key::Consequences, "結果|影響"),
        ],
        statuses: &[
            (Proposed, "提案中|提案|提案済み|提案済;検討中|レビュー中"), (Accepted, "承認済み|承認済|承認|採用|採用済み|採択|受理|決定|受け入れ済み;確定|実装済み"),
            (Rejected, "却下|棄却|不採用|否決"), (Deprecated, "非推奨|廃止"), (Superseded, "置換済み|置換|置き換え済み|置き換え"),
            (Draft, "下書き|ドラフト|草案"),
        ],
        months: "",
    },
    Language {
        name: "Chinese",
        keys: &[
            (Key::Status, "状态|狀態"), (Key::Date, "日期|决策日期"), (Key::Created, "创建日期|创建时间"), (Key::Title, "标题|標題"),
            (Key::Supersedes, "取代|替代"), (Key::SupersededBy, "被取代于|被替代为"), (Key::Context, "上下文"),
            (Key::Decision, "决策|决定|決策"), (Key::Consequences, "后果|後果"),
        ],
        statuses: &[
            (Proposed, "提议|已提议|提议中|提議;待定"), (Accepted, "已接受|接受|已采纳|采纳|已批准|已通过|通过|已採納;已实施|已实现"),
            (Rejected, "已拒绝|拒绝|已拒絕"), (Deprecated, "已弃用|弃用|已废弃|废弃|已棄用"), (Superseded, "已取代|被取代|已被取代|已替代"),
            (Draft, "草稿"),
        ],
        months: "",
    },
    Language {
        name: "Korean",
        keys: &[
            (Key::Status, "상태"), (Key::Date, "날짜|일자|결정일"), (Key::Created, "작성일"), (Key::Title, "제목"),
            (Key::Supersedes, "대체 대상"), (Key::SupersededBy, "대체 문서"), (Key::Context, "맥락|배경"), (Key::Decision, "결정"),
            (Key::Consequences, "결과"),
        ],
        statuses: &[
            (Proposed, "제안됨|제안"), (Accepted, "승인됨|승인|채택됨|채택|수락됨"), (Rejected, "거부됨|거부|기각"), (Deprecated, "폐기됨|폐기"),
            (Superseded, "대체됨"), (Draft, "초안"),
        ],
        months: "",
    },
];
