import { fold, vocabulary, WORDS } from '../../../shared/scenario/words.ts';

/** What a column of a class list holds. `name` is the whole name, or else the part that no other column has. */
export type Heading = 'full' | 'name' | 'first' | 'last' | 'school-id' | 'id' | 'email' | 'login' | 'other';

const headingNamed = vocabulary<Heading>([
  [
    'full',
    'fullname displayname student students pupil pupils learner child nomecompleto nominativo nomeecognome cognomeenome',
  ],
  [
    'full',
    'nomecognome cognomenome alunno alunni alunnoa allievo studente studenti aluno alunos alunoa estudante estudantes',
  ],
  [
    'full',
    'lastnamefirstname firstnamelastname lastfirst surnameforename nombrecompleto alumno estudiante élève schüler 姓名 氏名',
  ],
  ['name', 'name names nome nomi nomes nombre nom naam'],
  [
    'first',
    'first firstname firstnames givenname forename forenames fname preferredname 名 primeironome nomepróprio prenome prénom vorname voornaam',
  ],
  [
    'last',
    'last lastname familyname surname lname cognome sobrenome últimonome apelido apellido apellidos primerapellido nachname longname achternaam 姓',
  ],
  [
    'school-id',
    'sisuserid sisid sourcedid studentid studentnumber studentno pupilid idnumber orgdefinedid admissionnumber admissionno adno upn stuid 学号',
  ],
  [
    'school-id',
    'matricola matrícula ra rm registro codicesidi codicealunno códigodoaluno númerodematrícula ndematrícula nodematrícula',
  ],
  ['id', 'id userid uid'],
  ['email', 'email emailaddress mail indirizzoemail endereçodeemail emailinstitucional correo'],
  ['login', 'username login sisloginid loginid nomeutente usuário nomedeusuário'],
  [
    'other',
    'n no nr number numero número nodechamada ndechamada chamada class classe turma year grade section sezione série form group homeroom tutor course teacher teachername',
  ],
  [
    'other',
    'gender sex 性别 sesso sexo role ruolo status situação notes note comments observações password senha dob dateofbirth birthday',
  ],
  ['other', 'datadinascita datadenascimento codicefiscale cf cpf phone telefono telefone middlename age'],
]);

/** The words that say whose name or id a column has, as in "Nome do aluno" and "Student's legal surname". */
const isQualifier = vocabulary([
  [true, 'student students pupil pupils learner child stu s of the legal official preferred required'],
  [true, 'alunno alunna studente dell dello della aluno aluna estudante do da a'],
]);

/** What a heading says of its column, if we know it. */
export function headingOf(cell: string): Heading | undefined {
  const words = cell.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').match(WORDS) ?? [];
  if (/\d/.test(cell)) return undefined;
  return headingNamed(cell) ?? headingNamed(words.filter((word) => !isQualifier(word)).join(''));
}

const isAttribute = vocabulary([
  [true, 'student teacher pupil member male female boy girl yes active inactive enrolled present absent'],
  [
    true,
    'studente studentessa alunno alunna docente maschio femmina attivo aluno aluna professor masculino feminino ativo transferido',
  ],
]);

/** Whether a role is that of someone who teaches. */
export const isStaff = vocabulary([[true, 'teacher administrator aide docente professor professora']]);

const isPlaceholder = vocabulary([
  [true, 'pointspossible studenttest teststudent testestudante studentediprova'],
]);

/** What a teacher notes beside a name, and would be harmed by finding on a card. */
export const REMARK =
  /\b(?:d[iy]s(?:le[xs]|calc|gra[fp]|prax)|al+erg|asthma\b|diabet|autis|epilep|(?:adhd|tdah|dsa|iep)\b)/i;

const isTitleWord = vocabulary([
  [
    true,
    'class year grade group period section roster list students pupils teacher total average printed exported page date points',
  ],
  [
    true,
    'classe elenco alunni studenti gruppo anno docente totale pagina turma lista alunos ano série professor professora página',
  ],
]);

/** Whether a cell could be someone's name, or a part of one. */
export function looksLikeName(cell: string): boolean {
  return (
    /^[\p{L}\ufffd"“'’][\p{L}\p{M}\ufffd .,'’`´"“”()·-]*$/u.test(cell) &&
    !/^[A-Z]\.?$/i.test(cell) &&
    !isAttribute(cell) &&
    !REMARK.test(cell)
  );
}

/** Whether a text that stands among names is a title, a total, or one of the rows that Canvas adds. */
export function isNoStudent(text: string): boolean {
  const [first = '', ...others] = text.match(WORDS) ?? [];
  const isTitle = looksLikeName(text)
    ? isTitleWord(first) &&
      !text.includes(',') &&
      (others.length === 0 || others.some((word) => word.length <= 2 || isTitleWord(word)))
    : [first, ...others].some(isTitleWord);
  return !!isTitle || !!isPlaceholder(fold(text));
}
